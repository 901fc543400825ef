package plugins

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/entrobench/entrobench/harness/testenv"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/sdktest"
	"github.com/entrobench/entrobench/sdk/symbols"
)

func tryEstimate(t *testing.T, text, kind, data string) (sdk.Estimate, error) {
	t.Helper()
	wanted, args, _ := strings.Cut(text, ":")
	for _, p := range Builtin {
		if m, ok := p.(sdk.Model); ok {
			p = m.Estimator()
		}
		if e, ok := p.(sdk.Estimator); ok && e.Name == wanted {
			m, err := e.New(sdktest.Settings(t, e.Name, e.Params, args)[0].Values)
			if err != nil {
				return sdk.Estimate{}, err
			}
			in, err := sdk.NewInput([]byte(data), symbols.Kind(kind), symbols.Layout{Columns: []string{symbols.AllColumns}})
			if err != nil {
				t.Fatal(err)
			}
			return m.Estimate(in)
		}
	}
	return sdk.Estimate{}, fmt.Errorf("no estimator %s", wanted)
}

func estimate(t *testing.T, text, kind, data string) sdk.Estimate {
	t.Helper()
	e, err := tryEstimate(t, text, kind, data)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return e
}

// figure returns what the reference table lists for an estimate.
func figure(e sdk.Estimate) float64 {
	if e.NoRate {
		return e.Values["length"] + e.Values["mutual"]
	}
	return e.BitsPerSymbol
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s: got %.9f, want %.9f", what, got, want)
	}
}

func saved(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestReferenceValues(t *testing.T) {
	text, err := os.ReadFile(testenv.Shared(t, "reference/estimators.tsv"))
	r := csv.NewReader(bytes.NewReader(text))
	r.Comma = '\t'
	rows, _ := r.ReadAll()
	if len(rows) < 2 {
		t.Fatal("no rows:", err)
	}
	for _, row := range rows[1:] {
		data := testenv.Corpus(t, row[0])
		if n, _ := symbols.Count(bytes.NewReader(data), symbols.Kind(row[1])); fmt.Sprint(n) != row[2] {
			t.Errorf("%v: %d symbols", row, n)
		}
		want, _ := strconv.ParseFloat(row[4], 64)
		near(t, fmt.Sprint(row), figure(estimate(t, row[3], row[1], string(data))), want, 1e-6)
	}
}

func TestWorkedValues(t *testing.T) {
	near(t, "dyadic entropy", estimate(t, "entropy", "byte", "00001123").BitsPerSymbol, 1.75, 1e-12)
	near(t, "023102", 6*estimate(t, "cross:q=[4;2;1;1]", "byte", "023102").Values["huffman"], 13, 1e-9)

	const p = "aaaabbbccd"
	for _, q := range []string{"q=[.15;.55;.05;.25]", "q=[d=5;a=3;b=11;c=1]", "reference=" + saved(t, "aaabbbbbbbbbbbcddddd")} {
		e := estimate(t, "cross:"+q, "byte", p)
		near(t, "H(p)", e.Values["entropy"], 1.846439, 1e-6)
		near(t, "H(p,q)", e.BitsPerSymbol, 2.417921, 1e-6)
		near(t, "KL", e.Values["kl"], 0.571481, 1e-6)
		near(t, "q's code", e.Values["huffman"], 2.3, 1e-9)
	}
	own := estimate(t, "cross:reference="+saved(t, p), "byte", p)
	if near(t, "p's code", own.Values["huffman"], 1.9, 1e-9); own.Bound {
		t.Error("a model of the input itself passes for a bound")
	}
	for ones, want := range map[int]float64{2: 0.0808, 20: 0.4690, 40: 0.7219, 60: 0.8813, 80: 0.9710} {
		near(t, "binary entropy", estimate(t, "entropy", "bit", strings.Repeat("\xff", ones)+strings.Repeat("\x00", 200-ones)).BitsPerSymbol, want, 5e-5)
	}
	near(t, "LZ78 phrases", estimate(t, "lz78", "byte", "001010010011100").Values["phrases"], 7, 0)

	// Of 256 bits, 128 + 8z are ones.
	for z, want := range map[int]float64{1: 1.718, 2: 3.718, 3: 4.888, 10: 8.362} {
		data := strings.Repeat("\xff", 16+z) + strings.Repeat("\x00", 16-z)
		v, tosses := estimate(t, "mdl", "bit", data).Values, 256*estimate(t, "entropy", "bit", data).BitsPerSymbol
		near(t, "z-score", v["z_bits"]-tosses, want, 5e-4)
		near(t, "exact p", v["exact_bits"]-tosses, 8, 1e-9)
		if z%2 == 1 { // p is the middle of a cell
			near(t, "½ log n", v["rounded_bits"]-tosses, 4, 1e-9)
		}
	}

	const points, given = "0\n.001\n.009\n.099\n.999\n", "density:edges=[0;.001;.01;.1;1],heights=[1000;100;10;1]"
	near(t, "five points", estimate(t, given, "number", points).Values["data_bits"], 32.6911, 1e-4)
	near(t, "five points, uniform", estimate(t, "density:model=uniform", "number", points).Values["data_bits"], 49.8289, 1e-4)
	typical := strings.Repeat("0.000\n", 10) + strings.Repeat("0.005\n0.050\n0.500\n", 9)
	near(t, "its entropy", estimate(t, given, "number", typical).Values["differential"], -3.230040, 1e-6)
	near(t, "Rissanen's code for 1", estimate(t, "density:model=universal", "number", "0\n").BitsPerSymbol, 1.5186, 1e-4)
	near(t, "and for 16", estimate(t, "density:model=universal", "number", "-8\n").BitsPerSymbol, 1.5186+4+2+1, 1e-4)
}

func TestOutliersArePaidFor(t *testing.T) {
	usual := strings.Repeat("0.11\n0.52\n0.35\n", 700)
	for _, model := range []string{"model=uniform", "model=piecewise", "model=triangular", "model=gaussian", "model=universal", "edges=[0;1]"} {
		before, after := estimate(t, "density:"+model, "number", usual), estimate(t, "density:"+model, "number", usual+"1e12\n")
		if extra := 2101*after.BitsPerSymbol - 2100*before.BitsPerSymbol; !(extra > 40 && extra < 1e6) {
			t.Errorf("%s: an outlier costs %v bits", model, extra)
		}
	}
}

func TestGaussianUsesCorrelatedColumns(t *testing.T) {
	var table strings.Builder
	for i, id := range words(2000, 1000) {
		fmt.Fprintf(&table, "%d;%d\n", id, 3*int(id)+i%3)
	}
	if e := estimate(t, "density:model=gaussian", "number", table.String()); e.BitsPerSymbol > 6.5 {
		t.Errorf("%v bits for a column of about 10 and one of about 2", e.BitsPerSymbol)
	}
}

func TestShortInputsAreSkippedOrFlagged(t *testing.T) {
	for _, text := range []string{"entropy:order=3", "block:k=4", "mutual:lag=3", "renyi:k=2,order=2", "ngram", "density"} {
		if _, err := tryEstimate(t, text, "byte", "abc"); !strings.Contains(fmt.Sprintf("%T %[1]v", err), "SkipError needs") {
			t.Errorf("%s: %v", text, err)
		}
	}
	if e := estimate(t, "entropy:order=8", "byte", string(testenv.Corpus(t, "canterbury/xargs.1"))); !e.Undersampled || e.Bound {
		t.Errorf("%+v", e)
	}
}

func TestCorrectionsCutTheBias(t *testing.T) {
	data := make([]byte, 500)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	plain := estimate(t, "entropy", "byte", string(data))
	near(t, "Miller–Madow", estimate(t, "entropy:correction=miller-madow", "byte", string(data)).BitsPerSymbol, plain.BitsPerSymbol+(plain.Values["distinct"]-1)/1000/math.Ln2, 1e-9)
	near(t, "Grassberger", estimate(t, "entropy:correction=grassberger", "byte", string(data)).BitsPerSymbol, 8, (8-plain.BitsPerSymbol)/3)
}

func TestGames(t *testing.T) {
	for _, table := range []string{"Try,People\n1,50\n2,25\n3,25\n", "1\n3\n1\n2\n"} {
		v := estimate(t, "guess:table="+saved(t, table), "byte", "x").Values
		near(t, "upper", v["upper"], 1.5, 1e-12)
		near(t, "lower", v["lower_if_ideal"], 0.75*math.Log2(3), 1e-12)
	}
	text := strings.Repeat("the cat sat on the mat. ", 200)
	if v := estimate(t, "guess:model=kt:order=5", "char", text).Values; v["first_try"] < 0.9 || v["lower_if_ideal"] > v["upper"] {
		t.Errorf("%v", v)
	}
	e, best := estimate(t, "gamble:models=[kt:order=0;ppm]", "byte", text), estimate(t, "ppm", "byte", text).BitsPerSymbol
	near(t, "a gambler", e.Values["ppm"], best, 1e-12)
	near(t, "the committee", e.BitsPerSymbol, best+1/float64(len(text)), 1e-9)
}

func TestNgramPaysForTheExactText(t *testing.T) {
	slow(t, "trains on a book")
	text := string(testenv.Corpus(t, "languages/en.txt"))
	train, test := "ngram:train="+saved(t, text[:800_000]), text[800_000:820_000]
	plain := estimate(t, train, "char", test)
	if !plain.Bound || plain.BitsPerSymbol < 1.2 || plain.BitsPerSymbol > 2.3 {
		t.Errorf("%+v", plain)
	}
	for part, changed := range map[string]string{"case": strings.ToUpper(test), "spacing": strings.ReplaceAll(test, " ", "\t"), "words": strings.ReplaceAll(test, "e", "q")} {
		if e := estimate(t, train, "char", changed); e.Values[part] < plain.Values[part]+0.3 {
			t.Errorf("other %s: %v, from %v", part, e.Values, plain.Values)
		}
	}
}

func TestLexiconFindsWords(t *testing.T) {
	slow(t, "segments a book")
	words := regexp.MustCompile(`[a-z]+`).FindAllString(strings.ToLower(string(testenv.Corpus(t, "languages/en.txt"))), -1)
	e := estimate(t, "lexicon:segment=true", "byte", strings.Join(words, ""))
	var details struct{ Text string }
	if text, _ := json.Marshal(e.Details); json.Unmarshal(text, &details) != nil {
		t.Fatal("no details")
	}
	found, votes, both := strings.Fields(details.Text), map[int]int{}, 0
	for _, list := range [][]string{words, found} {
		at := 0
		for _, word := range list {
			at += len(word)
			both += votes[at]
			votes[at]++
		}
	}
	f1 := 2 * float64(both) / float64(len(words)+len(found))
	if t.Logf("F1 %.3f, %d words found for %d, %v", f1, len(found), len(words), e.Values); f1 < 0.75 {
		t.Fail()
	}
}

func TestCrossKeepsNumbersApartAndInOrder(t *testing.T) {
	near(t, "in order", estimate(t, "cross:q=[2;1;1]", "number", "2\n2\n9\n10\n").Values["kl"], 0, 1e-12)
	const stamps = "1700000000000000001\n1700000000000000002\n"
	near(t, "long numbers", estimate(t, "cross:reference="+saved(t, stamps+stamps), "number", stamps).BitsPerSymbol, 1, 1e-12)
}
