// Package plugins lists the plugins that ship in the entrobench binary. To add
// one, write a package beside the others and add a line to Builtin.
package plugins

import (
	"github.com/entrobench/entrobench/plugins/coders/arithmetic"
	"github.com/entrobench/entrobench/plugins/clib"
	"github.com/entrobench/entrobench/plugins/coders/cm"
	"github.com/entrobench/entrobench/plugins/estimators/cross"
	"github.com/entrobench/entrobench/plugins/coders/ctw"
	"github.com/entrobench/entrobench/plugins/estimators/density"
	"github.com/entrobench/entrobench/plugins/estimators/entropy"
	"github.com/entrobench/entrobench/plugins/exec"
	"github.com/entrobench/entrobench/plugins/estimators/games"
	"github.com/entrobench/entrobench/plugins/golib"
	"github.com/entrobench/entrobench/plugins/coders/kt"
	"github.com/entrobench/entrobench/plugins/estimators/lexicon"
	"github.com/entrobench/entrobench/plugins/coders/lz78"
	"github.com/entrobench/entrobench/plugins/estimators/ngram"
	"github.com/entrobench/entrobench/plugins/coders/ppm"
	"github.com/entrobench/entrobench/plugins/coders/prefixes"
	"github.com/entrobench/entrobench/plugins/coders/rans"
	"github.com/entrobench/entrobench/plugins/estimators/repeats"
	"github.com/entrobench/entrobench/plugins/coders/store"
	"github.com/entrobench/entrobench/sdk"
)

// Builtin is in the order of `entrobench list`.
var Builtin = []sdk.Plugin{
	clib.Zstd,
	clib.XZ,
	clib.Bzip2,
	clib.Gzip,
	clib.LZ4,
	clib.Brotli,
	clib.Snappy,
	clib.Libdeflate,
	clib.ISAL,
	clib.Bzip3,
	clib.LZO,

	golib.Zstd,
	golib.XZ,
	golib.Bzip2,
	golib.Gzip,
	golib.LZ4,
	golib.Brotli,
	golib.Snappy,
	golib.MinLZ,
	golib.S2,
	golib.Flate,
	golib.Huff0,
	golib.FSE,
	golib.LZW,
	golib.Kanzi,

	store.Copy,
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

// Serve answers the host that started this process: with the built-in plugins,
// or with the shared library that it asked for.
func Serve() {
	if path := sdk.LaunchedFor(); path != "" {
		sdk.Serve(clib.Shared(path))
		return
	}
	sdk.Serve(Builtin...)
}
