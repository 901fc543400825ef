package symbols

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func spell(s Sequence) string {
	var names []string
	for _, id := range s.IDs {
		names = append(names, s.Names[id])
	}
	return strings.Join(names, "|")
}

func TestTextKindsInEveryEncoding(t *testing.T) {
	const text = "Él, él\r\n😀 a1-B"
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
	for kind, want := range map[Kind]string{Char: strings.Join(strings.Split(text, ""), "|"), Word: "él|él|a1|b", Token: "Él,|él|😀|a1-B"} {
		for _, saved := range []string{text, "\ufeff" + text, little, big} {
			if s, err := FromText(strings.NewReader(saved), kind); err != nil || spell(s) != want {
				t.Errorf("%s of %q: %q, %v", kind, saved, spell(s), err)
			}
		}
	}
}

func TestBitsAreMostSignificantFirst(t *testing.T) {
	if got := spell(FromBits([]byte{0xC1})); got != "1|1|0|0|0|0|0|1" {
		t.Error(got)
	}
}

func TestBadTextNamesItsOffset(t *testing.T) {
	for text, offset := range map[string]int64{"caf\xe9 au lait": 3, "\xff\xfea\x00\x00\xd8b\x00": 4, "\xff\xfea\x00b": 4} {
		_, err := Count(strings.NewReader(text), Char)
		if bad, ok := errors.AsType[*TextError](err); !ok || bad.Offset != offset {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestUnspacedScriptsHaveNoWords(t *testing.T) {
	if _, err := Count(strings.NewReader("太初有道，道与神同在。 ok"), Word); !errors.Is(err, ErrUnspaced) {
		t.Error(err)
	}
}

func FuzzCountAgreesWithSequence(f *testing.F) {
	f.Add("one two\u0301 3")
	f.Add("\xfe\xff\x00a\xd8\x3d\xde\x00")
	f.Fuzz(func(t *testing.T, text string) {
		for _, kind := range []Kind{Char, Word, Token} {
			n, countErr := Count(strings.NewReader(text), kind)
			s, err := FromText(strings.NewReader(text), kind)
			if (err == nil) != (countErr == nil) || err == nil && n != int64(len(s.IDs)) {
				t.Fatalf("%s: counted %d, %v; read %d, %v", kind, n, countErr, len(s.IDs), err)
			}
		}
	})
}
