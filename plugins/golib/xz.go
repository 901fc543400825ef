package golib

import (
	"io"

	"github.com/ulikunitz/xz"
	"github.com/ulikunitz/xz/lzma"

	"github.com/entrobench/entrobench/sdk"
)

// dictionaryBits holds the dictionary size of each level of the xz tool.
var dictionaryBits = []int{18, 20, 21, 22, 22, 23, 23, 24, 25, 26}

// XZ compresses less than the C tool: the library has one match finder of
// usable speed, and no optimal parser.
var XZ = sdk.Encoder{
	Name:    "go-xz",
	Doc:     "xz (LZMA2), from ulikunitz/xz",
	Library: "github.com/ulikunitz/xz",
	Params:  []sdk.Param{sdk.Int("level", 6, 0, 9, "sets the dictionary size as the xz tool does")},
	New: func(p sdk.Params) (sdk.Codec, error) {
		dictionary := 1 << dictionaryBits[p.Int("level")]
		return &streamCodec{
			Writer: func(w io.Writer, size int) (io.WriteCloser, error) {
				// The library allocates the whole dictionary for each stream, and
				// needs one of a full LZMA2 chunk.
				return xz.WriterConfig{DictCap: min(dictionary, max(size, 128<<10))}.NewWriter(w)
			},
			Reader: func(r io.Reader) (io.Reader, error) {
				return xz.ReaderConfig{DictCap: lzma.MinDictCap}.NewReader(r) // grows to what the stream states
			},
		}, nil
	},
}
