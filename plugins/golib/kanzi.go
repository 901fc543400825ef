package golib

import (
	"io"

	kanzi "github.com/flanglet/kanzi-go/v2/io"

	"github.com/entrobench/entrobench/sdk"
)

// kanziLevels are those of the kanzi command, which the library does not export.
var kanziLevels = []struct {
	transform, entropy string
	blockMiB           uint
}{
	{"NONE", "NONE", 4},
	{"LZX", "NONE", 4},
	{"DNA+LZ", "HUFFMAN", 4},
	{"TEXT+UTF+PACK+MM+LZX", "HUFFMAN", 4},
	{"TEXT+UTF+EXE+PACK+MM+ROLZ", "NONE", 4},
	{"TEXT+UTF+BWT+RANK+ZRLT", "ANS0", 4},
	{"TEXT+UTF+BWT+SRT+ZRLT", "FPAQ", 8},
	{"LZP+TEXT+UTF+BWT+LZP", "CM", 16},
	{"EXE+RLT+TEXT+UTF+DNA", "TPAQ", 16},
	{"EXE+RLT+TEXT+UTF+DNA", "TPAQX", 32},
}

// Kanzi codes its blocks on as many threads as the host allows.
var Kanzi = sdk.Encoder{
	Name:     "kanzi",
	Doc:      "Kanzi, from flanglet/kanzi-go",
	Library:  "github.com/flanglet/kanzi-go/v2",
	Params:   []sdk.Param{sdk.Int("level", 3, 0, 9, "1 to 4 are LZ, 5 to 7 BWT, 8 and 9 context mixing")},
	Threaded: true,
	New: func(p sdk.Params) (sdk.Codec, error) {
		level, jobs := kanziLevels[p.Int("level")], uint(min(sdk.Threads(), 64))
		return &streamCodec{
			Writer: func(w io.Writer, size int) (io.WriteCloser, error) {
				return kanzi.NewWriter(nopCloser{w}, level.transform, level.entropy, level.blockMiB<<20, jobs, 0, int64(size), false)
			},
			Reader: func(r io.Reader) (io.Reader, error) { return kanzi.NewReader(io.NopCloser(r), jobs) },
		}, nil
	},
}

type nopCloser struct{ io.Writer }

func (nopCloser) Close() error { return nil }
