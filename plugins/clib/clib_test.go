package clib

import (
	"bytes"
	"errors"
	"testing"

	"github.com/entrobench/entrobench/harness/testenv"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/frame"
	"github.com/entrobench/entrobench/sdk/sdktest"
	"github.com/entrobench/entrobench/sdk/spec"
)

var all = []sdk.Encoder{Zstd, XZ, Bzip2, Gzip, LZ4, Brotli, Snappy, Libdeflate, ISAL, Bzip3, LZO}

func openAll(t testing.TB) (codecs []sdk.Codec) {
	for _, e := range all {
		c, err := e.New(spec.Defaults(e.Params))
		testenv.Need(t, "the C library of "+e.Name, err)
		codecs = append(codecs, c)
	}
	return codecs
}

func TestLibrariesPassVerify(t *testing.T) {
	if testing.Short() {
		t.Skip("slow: it codes megabytes with each library")
	}
	openAll(t)
	for _, e := range all {
		if e.Name == Brotli.Name {
			sdktest.Verify(t, e, "level=4") // the strongest level is slow, and runs the same code of ours
		} else {
			sdktest.Verify(t, e)
		}
	}
}

// FuzzFraming gives the data to the decoders as a stream, and takes it through a round trip.
func FuzzFraming(f *testing.F) {
	codecs := openAll(f)
	for i, c := range codecs {
		seed := bytes.Repeat([]byte("a man, a plan, a canal: 12.50\n"), 100)
		stream, _ := c.Encode(nil, seed)
		f.Add(uint(i), stream)
		f.Add(uint(i), seed)
	}
	f.Fuzz(func(t *testing.T, which uint, data []byte) {
		c := codecs[which%uint(len(codecs))]
		_, _ = c.Decode(nil, data)
		stream, err := c.Encode(nil, data)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := c.Decode(nil, stream); err != nil || !bytes.Equal(got, data) {
			t.Fatalf("decoded %q, %v", got, err)
		}
	})
}

func TestOnlyAVouchedLengthMayBeExtreme(t *testing.T) {
	// This coder of zeros needs nothing but the length.
	zeros := &oneShot{
		encode: func(_, _ []byte) (int, error) { return 0, nil },
		decode: func(dst, _ []byte) (int, error) { return len(dst), nil },
		bound:  func(int) int { return 0 },
	}
	stream, _ := zeros.Encode([]byte("kept"), make([]byte, 1e6))
	stream = bytes.TrimPrefix(stream, []byte("kept"))
	if got, err := zeros.Decode(nil, stream); err != nil || len(got) != 1e6 || len(stream) != 5 {
		t.Errorf("%d bytes from %q, %v", len(got), stream, err)
	}
	if _, err := zeros.Decode(nil, stream[len(vouched):]); !errors.Is(err, frame.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func FuzzParams(f *testing.F) {
	f.Add("level=3 -1..9 higher is smaller\nmode=fast|strong the parser\n")
	f.Add("as=1 0..1\nx=5 0..1")
	f.Fuzz(func(t *testing.T, text string) {
		params, err := parseParams(text)
		if err != nil {
			return
		}
		// The defaults are values that a user could have given.
		given := spec.Spec{Name: "x"}
		for _, p := range params {
			given.Args = append(given.Args, spec.Arg{Key: p.Name, Items: []string{p.Default}})
		}
		settings, err := given.Bind(params)
		if err != nil {
			t.Fatal(err)
		}
		if values := paramValues(params, settings[0].Values); len(values) != len(params) {
			t.Fatal(values)
		}
	})
}
