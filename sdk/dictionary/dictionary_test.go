package dictionary

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestKeepsWhatRecordsShare(t *testing.T) {
	const common, rare, size = `{"level":"info","service":"checkout"}`, "connection reset by peer", 2000
	noise := rand.NewChaCha8([32]byte{})
	var records [][]byte
	for i := range 500 {
		own := make([]byte, 900)
		_, _ = noise.Read(own)
		shared := common
		if i%10 == 0 {
			shared = rare
		}
		records = append(records, slices.Concat(own[:450], []byte(shared), own[450:]))
	}
	trained, err := Train(records, size)
	if err != nil || len(trained) > size {
		t.Fatalf("%d bytes, %v", len(trained), err)
	}
	// The rarer one comes first, and neither is there twice.
	at := func(text string) int { return bytes.Index(trained, []byte(text)) }
	if at(rare) < 0 || at(common) < at(rare) || bytes.Count(trained, []byte(common)) != 1 {
		t.Errorf("the rare text is at %d, and the common one at %d", at(rare), at(common))
	}
}

func TestRecordsTooShort(t *testing.T) {
	if trained, err := Train([][]byte{[]byte("a\n"), []byte("b\n")}, 256); err == nil {
		t.Errorf("trained %q", trained)
	}
}
