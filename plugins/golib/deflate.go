package golib

import (
	"compress/gzip"
	"io"

	"github.com/klauspost/compress/flate"

	"github.com/entrobench/entrobench/sdk"
)

var deflateParams = []sdk.Param{sdk.Int("level", 6, 0, 9, "0 stores, 9 is smallest")}

// Gzip is the standard library's.
var Gzip = sdk.Encoder{
	Name:    "go-gzip",
	Doc:     "gzip, from Go's standard library",
	Library: sdk.StandardLibrary,
	Params:  deflateParams,
	New: func(p sdk.Params) (sdk.Codec, error) {
		reader := new(gzip.Reader)
		return &streamCodec{
			Writer: reuse(func(w io.Writer) (*gzip.Writer, error) { return gzip.NewWriterLevel(w, p.Int("level")) }),
			Reader: func(r io.Reader) (io.Reader, error) { return reader, reader.Reset(r) },
		}, nil
	},
}

// Flate has no header and no checksum.
var Flate = sdk.Encoder{
	Name:           "flate",
	Doc:            "raw DEFLATE, from klauspost/compress",
	Library:        klauspost,
	Params:         deflateParams,
	DictionarySize: 32 << 10,
	New: func(p sdk.Params) (sdk.Codec, error) {
		c, reader := &flateCodec{}, flate.NewReader(nil)
		c.Writer = reuse(func(w io.Writer) (*flate.Writer, error) {
			if c.dictionary != nil {
				return flate.NewWriterDict(w, p.Int("level"), c.dictionary)
			}
			return flate.NewWriter(w, p.Int("level"))
		})
		c.Reader = func(r io.Reader) (io.Reader, error) { return reader, reader.(flate.Resetter).Reset(r, c.dictionary) }
		return c, nil
	},
}

type flateCodec struct {
	streamCodec
	dictionary []byte
}

func (c *flateCodec) Prime(dictionary []byte) error {
	c.dictionary = dictionary
	return nil
}
