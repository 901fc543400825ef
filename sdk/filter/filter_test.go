package filter

import (
	"bytes"
	"math/rand"
	"strings"
	"testing"
	"testing/quick"
)

func mustParse(t testing.TB, text string) *Chain {
	c, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestWorkedExamples(t *testing.T) {
	for _, c := range []struct{ chain, in, want string }{
		{"shuffle2", "aAbBcC!", "abcABC!"},
		{"shuffle4", "abcdABCD", "aAbBcCdD"},
		{"delta1", "\x05\x07\x06", "\x05\x02\xff"},
		{"delta2", "\xff\x00\x01\x01!", "\xff\x00\x02\x00!"},
		{"xor1", "\x0f\x0e", "\x0f\x01"},
		{"bitshuffle1", "\x01\x01\x01\x00\x00\x00\x00\x80!", "\x07\x00\x00\x00\x00\x00\x00\x80!"},
		{"delta2+shuffle2", "\x01\x01\x03\x01", "\x01\x02\x01\x00"},
		// Both call the place 21. The operand of the last is too far to be a target.
		{"x86", "\xe8\x10\x00\x00\x00\xe8\x0b\x00\x00\x00\xe8abcd", "\xe8\x15\x00\x00\x00\xe8\x15\x00\x00\x00\xe8abcd"},
		{"NONE", "abc", "abc"},
	} {
		if got := mustParse(t, c.chain).Forward([]byte(c.in)); string(got) != c.want {
			t.Errorf("%s of %q: %q, want %q", c.chain, c.in, got, c.want)
		}
	}
}

// The definitions here go byte by byte and bit by bit, so they check the vector code too.
func TestShufflesMatchTheirDefinitions(t *testing.T) {
	chance := rand.New(rand.NewSource(1))
	for _, width := range []int{1, 2, 4, 8} {
		for _, count := range []int{8, 56, 64, 72, 520, 4096} {
			src := make([]byte, count*width)
			chance.Read(src)
			byByte, byBit := make([]byte, len(src)), make([]byte, len(src))
			for i := range count {
				for bit := range 8 * width {
					byByte[bit/8*count+i] = src[i*width+bit/8]
					byBit[(bit*count+i)/8] |= src[i*width+bit/8] >> (bit % 8) & 1 << (i % 8)
				}
			}
			for name, want := range map[string][]byte{"shuffle": byByte, "bitshuffle": byBit} {
				if !bytes.Equal(mustParse(t, name+string(rune('0'+width))).Forward(src), want) {
					t.Errorf("%s%d is wrong on %d numbers", name, width, count)
				}
			}
		}
	}
}

func undoes(t testing.TB, numbers, data []byte) bool {
	names := []string{"shuffle1"}
	for _, n := range numbers[:min(len(numbers), 3)] {
		names = append(names, filters[int(n)%len(filters)].name)
	}
	c := mustParse(t, strings.Join(names, "+"))
	filtered := bytes.Clone(c.Forward(data))
	return bytes.Equal(c.Inverse([]byte("kept"), filtered), append([]byte("kept"), data...))
}

func TestAnyChainIsUndone(t *testing.T) {
	property := func(numbers, piece []byte, repeats uint8) bool {
		return undoes(t, numbers, bytes.Repeat(append(piece, "\xe8\xe8\x00\xff\xff\x00"...), int(repeats)))
	}
	if err := quick.Check(property, &quick.Config{MaxCount: 2000, Rand: rand.New(rand.NewSource(1))}); err != nil {
		t.Error(err)
	}
}

func TestLargeInputIsUndone(t *testing.T) {
	data := make([]byte, 17e6+3)
	rand.New(rand.NewSource(1)).Read(data)
	c := mustParse(t, "shuffle2+shuffle4+shuffle8")
	if !bytes.Equal(c.Inverse(nil, bytes.Clone(c.Forward(data))), data) {
		t.Error("the data was not restored")
	}
}

func TestBadChains(t *testing.T) {
	for _, text := range []string{"", "shuffle", "delta3", "delta4+", "none+x86", strings.Repeat("x86+", MaxChain) + "x86"} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%q was taken", text)
		}
	}
}

func FuzzChain(f *testing.F) {
	f.Add("delta4+x86", []byte{16, 7}, []byte("\xe8\xe9\x00\x00\x00\xff and more"))
	f.Fuzz(func(t *testing.T, text string, numbers, data []byte) {
		if c, err := Parse(text); err == nil && !bytes.Equal(mustParse(t, c.String()).Header(), c.Header()) {
			t.Errorf("%q is spelt %q", text, c)
		}
		if !undoes(t, numbers, data) {
			t.Error("the data was not restored")
		}
	})
}
