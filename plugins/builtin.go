// Package plugins lists the plugins that ship in the entrobench binary. To add
// one, write a package beside the others and add a line to Builtin.
package plugins

import (
	"github.com/entrobench/entrobench/plugins/arithmetic"
	"github.com/entrobench/entrobench/plugins/brotli"
	"github.com/entrobench/entrobench/plugins/bzip2"
	"github.com/entrobench/entrobench/plugins/cm"
	"github.com/entrobench/entrobench/plugins/cross"
	"github.com/entrobench/entrobench/plugins/ctw"
	"github.com/entrobench/entrobench/plugins/deflate"
	"github.com/entrobench/entrobench/plugins/density"
	"github.com/entrobench/entrobench/plugins/entropy"
	"github.com/entrobench/entrobench/plugins/exec"
	"github.com/entrobench/entrobench/plugins/fse"
	"github.com/entrobench/entrobench/plugins/games"
	"github.com/entrobench/entrobench/plugins/kanzi"
	"github.com/entrobench/entrobench/plugins/kt"
	"github.com/entrobench/entrobench/plugins/lexicon"
	"github.com/entrobench/entrobench/plugins/lz4"
	"github.com/entrobench/entrobench/plugins/lz78"
	"github.com/entrobench/entrobench/plugins/lzw"
	"github.com/entrobench/entrobench/plugins/ngram"
	"github.com/entrobench/entrobench/plugins/ppm"
	"github.com/entrobench/entrobench/plugins/prefixes"
	"github.com/entrobench/entrobench/plugins/rans"
	"github.com/entrobench/entrobench/plugins/repeats"
	"github.com/entrobench/entrobench/plugins/s2"
	"github.com/entrobench/entrobench/plugins/store"
	"github.com/entrobench/entrobench/plugins/xz"
	"github.com/entrobench/entrobench/plugins/zstd"
	"github.com/entrobench/entrobench/sdk"
)

// Builtin is in the order of `entrobench list`.
var Builtin = []sdk.Plugin{
	store.Copy,
	deflate.Gzip,
	deflate.Flate,
	zstd.Zstd,
	s2.S2,
	s2.Snappy,
	fse.Huff0,
	fse.FSE,
	lz4.LZ4,
	brotli.Brotli,
	xz.XZ,
	bzip2.Bzip2,
	lzw.LZW,
	kanzi.Kanzi,
	exec.Exec,

	prefixes.Fixed,
	prefixes.Shannon,
	prefixes.Huffman,
	prefixes.Elias,
	prefixes.Golomb,
	arithmetic.Arith,
	rans.RANS,
	density.Reals,

	kt.KT,
	ppm.PPM,
	ctw.CTW,
	cm.CM,

	entropy.Entropy,
	entropy.Block,
	entropy.Mutual,
	entropy.Renyi,
	lz78.Estimator,
	lz78.Encoder,
	repeats.Match,
	repeats.Repeat,
	repeats.PPMMix,
	repeats.MDL,
	cross.Cross,
	ngram.Ngram,
	players.Guess(),
	players.Gamble(),
	lexicon.Lexicon,
	density.Density,
}

var players = games.Players{kt.KT, ppm.PPM, ctw.CTW, cm.CM}
