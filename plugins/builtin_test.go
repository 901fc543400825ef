package plugins

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/sdktest"
)

// settings lists what to verify besides a plugin's defaults.
var settings = map[string][]string{
	"go-gzip": {"level=[0;9]"}, "flate": {"level=[1;9]"}, "go-zstd": {"level=[1;4]"}, "s2": {"level=2..3"}, "go-snappy": {"level=2..3"},
	"go-lz4": {"level=9"}, "go-brotli": {"level=[0;9]"}, "minlz": {"level=[-1;0;3]"}, "kanzi": {"level=[1;5]"},
	"kt": {"order=[0;3],memory=100KB"}, "ppm": {"order=[1;32],memory=1MiB"},
	"huffman": {"k=[2;7]", "words=true"}, "elias": {"code=delta,unit=[bit;byte]"}, "golomb": {"m=[1;5]"},
	"arith": {"mode=static", "order=2"}, "rans": {"order=1"}, "reals": {"model=[gaussian;triangular]"},
	"cm": {"level=[fast;max],memory=64KiB"}, "ctw": {"depth=[0;2],memory=64KiB"},
	"entropy": {"order=2,correction=[miller-madow;grassberger]"},
}

// required holds the arguments of plugins that have no default.
var required = map[string]string{"exec": "encode=cat,decode=cat", "cross": "q=[a=1;b=2]"}

func name(p sdk.Plugin) string { return reflect.ValueOf(p).FieldByName("Name").String() }

// sameCode lists the plugins whose settings run no other code of ours than their defaults do.
var sameCode = []string{
	"go-gzip", "flate", "go-zstd", "s2", "go-snappy", "go-lz4", "go-brotli", "kanzi", "kt", "ppm", "golomb",
}

// shortSettings stands in for defaults whose tables are slow to set up.
var shortSettings = map[string]string{"ctw": "depth=2,memory=64KiB", "cm": "memory=64KiB"}

const (
	// mediumInput is past 64 KiB, where many coders start a new block.
	mediumInput = 70_001
	shortInput  = 1000
)

// upTo returns the plugin with a limit on its input, so that verify leaves out larger ones.
func upTo(limit int64, p sdk.Plugin) sdk.Plugin {
	limited := reflect.New(reflect.TypeOf(p)).Elem()
	limited.Set(reflect.ValueOf(p))
	if own := limited.FieldByName("MaxInput"); own.IsZero() || own.Int() > limit {
		own.SetInt(limit)
	}
	return limited.Interface().(sdk.Plugin)
}

// slow leaves a test out of the short set.
func slow(t *testing.T, reason string) {
	t.Helper()
	if testing.Short() {
		t.Skip("slow: it " + reason)
	}
}

func TestBuiltinsPassVerify(t *testing.T) {
	for _, p := range Builtin {
		if e, ok := p.(sdk.Encoder); ok && slices.ContainsFunc(e.Params, func(p sdk.Param) bool { return p.Name == "lib" }) {
			continue // package clib verifies the C libraries
		}
		t.Run(name(p), func(t *testing.T) {
			defaults, others := required[name(p)], settings[name(p)]
			switch {
			case testing.Short():
				sdktest.Verify(t, upTo(shortInput, p), cmp.Or(shortSettings[name(p)], defaults))
			case name(p) == "ctw":
				// Deep trees are slow, and shallow ones run the same code.
				sdktest.Verify(t, p, "depth=2,memory=64KiB")
				sdktest.Verify(t, upTo(mediumInput, p), defaults, "depth=0,memory=64KiB")
			case slices.Contains(sameCode, name(p)):
				sdktest.Verify(t, p, defaults)
				sdktest.Verify(t, upTo(mediumInput, p), others...)
			default:
				sdktest.Verify(t, p, append([]string{defaults}, others...)...)
			}
		})
	}
}

// codecs returns an instance of each setting of the named coders.
func codecs(t testing.TB, names ...string) (all []sdk.Codec) {
	for _, p := range Builtin {
		if m, ok := p.(sdk.Model); ok {
			p = m.Encoder()
		}
		e, ok := p.(sdk.Encoder)
		if !ok || !slices.Contains(names, e.Name) {
			continue
		}
		for _, args := range append([]string{""}, settings[e.Name]...) {
			for _, setting := range sdktest.Settings(t, e.Name, e.Params, args) {
				c, err := e.New(setting.Values)
				if all = append(all, c); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
	if len(all) < len(names) {
		t.Fatalf("only %d coders for %q", len(all), names)
	}
	return all
}

// fuzz gives the data to the decoders as a stream, and takes it through a round trip.
func fuzz(f *testing.F, names ...string) {
	all := codecs(f, names...)
	for i, c := range all {
		for _, seed := range []string{"abracadabra, abracadabra", strings.Repeat("a man, a plan, a canal: 12.50\n", 100)} {
			stream, _ := c.Encode(nil, []byte(seed))
			f.Add(uint(i), stream)
			f.Add(uint(i), []byte(seed))
		}
	}
	f.Fuzz(func(t *testing.T, which uint, data []byte) {
		c := all[which%uint(len(all))]
		if n, _ := binary.Uvarint(data); n < 1<<18 { // a longer output is sound, but slow
			_, _ = c.Decode(nil, data)
		}
		stream, err := c.Encode(nil, data)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := c.Decode(nil, stream); err != nil || !bytes.Equal(got, data) {
			t.Fatalf("decoded %q, %v", got, err)
		}
	})
}

func FuzzFraming(f *testing.F)     { fuzz(f, "huff0", "fse", "go-lz4", "minlz") }
func FuzzKT(f *testing.F)          { fuzz(f, "kt") }
func FuzzPPM(f *testing.F)         { fuzz(f, "ppm") }
func FuzzCTW(f *testing.F)         { fuzz(f, "ctw") }
func FuzzCM(f *testing.F)          { fuzz(f, "cm") }
func FuzzPrefixCodes(f *testing.F) { fuzz(f, "fixed", "shannon", "huffman", "elias", "golomb") }
func FuzzArith(f *testing.F)       { fuzz(f, "arith") }
func FuzzRANS(f *testing.F)        { fuzz(f, "rans") }
func FuzzLZ78(f *testing.F)        { fuzz(f, "lz78") }
func FuzzReals(f *testing.F)       { fuzz(f, "reals") }
