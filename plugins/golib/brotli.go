package golib

import (
	"io"

	"github.com/andybalholm/brotli"

	"github.com/entrobench/entrobench/sdk"
)

// Brotli has the levels of the C library.
var Brotli = sdk.Encoder{
	Name:    "go-brotli",
	Doc:     "Brotli, from andybalholm/brotli",
	Library: "github.com/andybalholm/brotli",
	Params: []sdk.Param{
		sdk.Int("level", brotli.DefaultCompression, 0, 11, "11 is smallest"),
		sdk.Int("window", 22, 10, 24, "log2 of the window's size"),
	},
	New: func(p sdk.Params) (sdk.Codec, error) {
		options := brotli.WriterOptions{Quality: p.Int("level"), LGWin: p.Int("window")}
		reader := brotli.NewReader(nil)
		return &streamCodec{
			Writer: reuse(func(w io.Writer) (*brotli.Writer, error) { return brotli.NewWriterOptions(w, options), nil }),
			Reader: func(r io.Reader) (io.Reader, error) { return reader, reader.Reset(r) },
		}, nil
	},
}
