package golib

import (
	"io"

	"github.com/dsnet/compress/bzip2"

	"github.com/entrobench/entrobench/sdk"
)

// Bzip2 has the levels of the C tool.
var Bzip2 = sdk.Encoder{
	Name:    "go-bzip2",
	Doc:     "bzip2, from dsnet/compress",
	Library: "github.com/dsnet/compress",
	Params:  []sdk.Param{sdk.Int("level", 9, 1, 9, "block size in units of 100 KB")},
	New: func(p sdk.Params) (sdk.Codec, error) {
		writer, err := bzip2.NewWriter(nil, &bzip2.WriterConfig{Level: p.Int("level")})
		if err != nil {
			return nil, err
		}
		reader, err := bzip2.NewReader(nil, nil)
		return &streamCodec{
			Writer: func(w io.Writer, _ int) (io.WriteCloser, error) { return writer, writer.Reset(w) },
			Reader: func(r io.Reader) (io.Reader, error) { return reader, reader.Reset(r) },
		}, err
	},
}
