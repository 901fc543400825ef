// Package brotli wraps andybalholm's Brotli.
package brotli

import (
	"io"

	"github.com/andybalholm/brotli"

	"github.com/entrobench/entrobench/plugins/internal/stream"
	"github.com/entrobench/entrobench/sdk"
)

// Brotli has the levels of the C library.
var Brotli = sdk.Encoder{
	Name: "brotli",
	Doc:  "Brotli, from andybalholm/brotli",
	Params: []sdk.Param{
		sdk.Int("level", brotli.DefaultCompression, 0, 11, "11 is smallest"),
		sdk.Int("window", 22, 10, 24, "log2 of the window's size"),
	},
	New: func(p sdk.Params) (sdk.Codec, error) {
		options := brotli.WriterOptions{Quality: p.Int("level"), LGWin: p.Int("window")}
		reader := brotli.NewReader(nil)
		return &stream.Codec{
			Writer: stream.Reuse(func(w io.Writer) (*brotli.Writer, error) { return brotli.NewWriterOptions(w, options), nil }),
			Reader: func(r io.Reader) (io.Reader, error) { return reader, reader.Reset(r) },
		}, nil
	},
}
