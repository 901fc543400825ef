package plugins

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/entrobench/entrobench/plugins/coders/cm"
	"github.com/entrobench/entrobench/plugins/coders/kt"
	"github.com/entrobench/entrobench/plugins/coders/ppm"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/arith"
	"github.com/entrobench/entrobench/sdk/model"
	"github.com/entrobench/entrobench/sdk/sdktest"
)

// words is a Zipf sequence in which a third of the symbols follow from the one before.
func words(n, alphabet int) []int32 {
	r := rand.New(rand.NewPCG(1, uint64(alphabet)))
	zipf, ids := rand.NewZipf(r, 1.05, 1, uint64(alphabet-1)), make([]int32, n)
	for i := range ids {
		if ids[i] = int32(zipf.Uint64()); i > 0 && r.IntN(3) == 0 {
			ids[i] = (ids[i-1]*7 + 1) % int32(alphabet)
		}
	}
	return ids
}

func maker(t testing.TB, m sdk.Model, args string) model.Maker {
	return m.Maker(sdktest.Settings(t, m.Name, m.Params, args)[0].Values)
}

func TestCodersLandOnTheirLogLoss(t *testing.T) {
	slow(t, "runs each model on large alphabets")
	for _, p := range Builtin {
		m, isModel := p.(sdk.Model)
		if !isModel {
			continue
		}
		for alphabet, n := range map[int]int{1: 100, 2: 1, 3: 1000, 16: 1000, 17: 1000, 32: 1000, 257: 5000, 256: 30_000, 1_000_000: 30_000} {
			ids, fresh := words(n, alphabet), maker(t, m, "")
			meter, _ := fresh(model.Shape{Alphabet: alphabet, Length: n})
			stream, _ := model.Encode(nil, ids, alphabet, fresh)
			if loss := model.Cost(meter, ids) / 8; float64(len(stream)) < loss || float64(len(stream)) > 1.001*loss+8 {
				t.Errorf("%s over %d symbols: %d bytes for a log-loss of %.1f", m.Name, alphabet, len(stream), loss)
			}
			if got, err := model.Decode[int32](nil, stream, alphabet, fresh); err != nil || !slices.Equal(got, ids) {
				t.Errorf("%s over %d symbols does not decode: %v", m.Name, alphabet, err)
			}
		}
	}
}

// Past 256 entries a context loses symbols that longer ones keep, and small memory makes the model start afresh.
func TestPPMDecodesWithFullContextsAndMemory(t *testing.T) {
	for _, args := range []string{"order=1", "order=3", "order=2,memory=1MiB", "order=32,memory=1MiB"} {
		for _, alphabet := range []int{256, 2000} {
			ids, fresh := words(100_000, alphabet), maker(t, ppm.PPM, args)
			stream, _ := model.Encode(nil, ids, alphabet, fresh)
			if got, err := model.Decode[int32](nil, stream, alphabet, fresh); err != nil || !slices.Equal(got, ids) {
				t.Errorf("%s over %d symbols: %v", args, alphabet, err)
			}
		}
	}
}

func TestASecondCopyIsNearlyFree(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, alphabet := range []int{200, 5000} {
		ids := make([]int32, 20_000)
		for i := range ids {
			ids[i] = int32(r.IntN(1 + r.IntN(alphabet)))
		}
		for _, p := range []sdk.Model{ppm.PPM, cm.CM} {
			cost := func(ids []int32) float64 {
				m, _ := maker(t, p, "")(model.Shape{Alphabet: alphabet, Length: 40_000})
				return model.Cost(m, ids)
			}
			if once, twice := cost(ids), cost(slices.Repeat(ids, 2)); twice > 1.1*once {
				t.Errorf("%s over %d symbols: %.0f bits once, and %.0f twice", p.Name, alphabet, once, twice)
			}
		}
	}
}

func TestKTIsItsFormula(t *testing.T) {
	for _, alphabet := range []int{2, 256, 1_000_000} {
		ids := words(20_000, alphabet)
		var want float64
		counts, context := map[[3]int32]float64{}, [2]int32{-1, -1}
		for _, id := range ids {
			own, all := [3]int32{context[0], context[1], id}, [3]int32{context[0], context[1], -1}
			want -= math.Log2((counts[own] + 0.5) / (counts[all] + float64(alphabet)/2))
			counts[own]++
			counts[all]++
			context = [2]int32{context[1], id}
		}
		m, _ := maker(t, kt.KT, "order=2")(model.Shape{Alphabet: alphabet})
		if got := model.Cost(m, ids); math.Abs(got-want) > 1e-6 {
			t.Errorf("over %d symbols: %v bits, want %v", alphabet, got, want)
		}
	}
}

func TestGuessersTryEverySymbolOnce(t *testing.T) {
	const alphabet = 400
	for _, p := range []sdk.Model{kt.KT, ppm.PPM} {
		m, _ := maker(t, p, "")(model.Shape{Alphabet: alphabet, Length: 3000})
		for i, id := range words(3000, alphabet) {
			if i%100 == 0 {
				tried := make([]byte, alphabet)
				for symbol := range tried {
					tried[m.(model.Guesser).Tries(symbol)-1]++
				}
				if bytes.Count(tried, []byte{1}) != alphabet {
					t.Fatalf("%s at %d: %v", p.Name, i, tried)
				}
			}
			m.Code(arith.NewMeter(), int(id))
		}
	}
}
