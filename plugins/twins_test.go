package plugins

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/entrobench/entrobench/harness/testenv"
	"github.com/entrobench/entrobench/plugins/internal/vector"
	"github.com/entrobench/entrobench/sdk"
)

func sample(n int) []byte {
	data := make([]byte, n)
	for i, id := range words(n, 200) {
		data[i] = byte(id + 40)
	}
	return data
}

func TestAssemblyAndPortableTwinsAgree(t *testing.T) {
	slow(t, "codes megabytes")
	if !vector.Available {
		t.Skip("this CPU runs only the portable code")
	}
	defer func() { vector.Available = true }()
	r := rand.New(rand.NewPCG(7, 8))
	// The assembly of the block coders counts one block while it codes another. The models have no blocks.
	const twoBlocks, noBlocks = 1_100_000, 150_000
	for _, coder := range []struct {
		name    string
		longest int
	}{{"huffman", twoBlocks}, {"rans", twoBlocks}, {"ppm", noBlocks}, {"cm", noBlocks}} {
		for _, c := range codecs(t, coder.name) {
			compareTwins(t, c, sample(coder.longest))
			for range 11 {
				compareTwins(t, c, sample(1+r.IntN(1<<r.IntN(18))))
			}
		}
	}
}

func compareTwins(t *testing.T, c sdk.Codec, data []byte) {
	t.Helper()
	vector.Available = true
	assembly, _ := c.Encode(nil, data)
	vector.Available = false
	portable, _ := c.Encode(nil, data)
	got, err := c.Decode(nil, assembly)
	if !bytes.Equal(assembly, portable) || !bytes.Equal(got, data) {
		t.Fatalf("%T on %d bytes: %v", c, len(data), err)
	}
}

// CI runs this on arm64 too, where the compiler fuses floating-point operations.
func TestStreamsAreTheSameOnEveryCPU(t *testing.T) {
	var text []byte
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		text = fmt.Appendf(text, "%d.%02d,%c\n", r.IntN(50)+r.IntN(50), r.IntN(100), 'a'+r.IntN(1+r.IntN(26)))
	}
	for name, want := range map[string]string{
		"huffman": "baf29be854c4",
		"golomb":  "85a43a680655",
		"arith":   "3a2df5599792",
		"rans":    "336032bed37e",
		"reals":   "a47219891daf",
		"kt":      "110977d750a4",
		"ppm":     "5fe232acc74c",
		"ctw":     "d31dbacaf2a4",
		"cm":      "081848532539",
	} {
		sum := sha256.New()
		for _, c := range codecs(t, name) {
			stream, _ := c.Encode(nil, text)
			sum.Write(stream)
		}
		if got := fmt.Sprintf("%.6x", sum.Sum(nil)); got != want {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestModelsReachPublishedSizes(t *testing.T) {
	slow(t, "runs a slow model on a corpus")
	// Bits per byte of context-tree weighting (IEEE Information Theory Society Newsletter, March 1997).
	for file, published := range map[string]float64{"bib": 1.825, "news": 2.346, "paper1": 2.290, "paper2": 2.232, "progc": 2.336} {
		if got := estimate(t, "ctw", "byte", string(testenv.Corpus(t, "calgary/"+file))).BitsPerSymbol; got > published {
			t.Errorf("ctw on %s: %v", file, got)
		}
	}
}

func TestRealsComeCloseToTheirDensity(t *testing.T) {
	for _, file := range []string{"treering.txt", "galton-heights.txt"} {
		data := testenv.Corpus(t, "numeric/"+file)
		e := estimate(t, "density", "number", string(data))
		stream, _ := codecs(t, "reals")[0].Encode(nil, data)
		if bits := e.Values["model_bits"] + e.Values["data_bits"]; float64(8*len(stream)) > 1.02*bits+400 {
			t.Errorf("%s: %d bytes for %.0f bits", file, len(stream), bits)
		}
	}
}
