// Package plugins lists the built-in plugins. They are of four kinds: C libraries
// in clib, Go libraries in golib, our own coders, and estimators. To add one,
// write it beside the others of its kind and add a line to Builtin.
//
// A program that uses package harness imports this one for its side effect, so
// that the built-in plugins and shared libraries can be named:
//
//	import _ "github.com/entrobench/entrobench/plugins"
package plugins

import (
	"os"

	"github.com/entrobench/entrobench/plugins/clib"
	"github.com/entrobench/entrobench/plugins/coders/arithmetic"
	"github.com/entrobench/entrobench/plugins/coders/cm"
	"github.com/entrobench/entrobench/plugins/coders/ctw"
	"github.com/entrobench/entrobench/plugins/coders/kt"
	"github.com/entrobench/entrobench/plugins/coders/lz78"
	"github.com/entrobench/entrobench/plugins/coders/ppm"
	"github.com/entrobench/entrobench/plugins/coders/prefixes"
	"github.com/entrobench/entrobench/plugins/coders/rans"
	"github.com/entrobench/entrobench/plugins/coders/store"
	"github.com/entrobench/entrobench/plugins/estimators/cross"
	"github.com/entrobench/entrobench/plugins/estimators/density"
	"github.com/entrobench/entrobench/plugins/estimators/entropy"
	"github.com/entrobench/entrobench/plugins/estimators/games"
	"github.com/entrobench/entrobench/plugins/estimators/lexicon"
	"github.com/entrobench/entrobench/plugins/estimators/ngram"
	"github.com/entrobench/entrobench/plugins/estimators/repeats"
	"github.com/entrobench/entrobench/plugins/exec"
	"github.com/entrobench/entrobench/plugins/golib"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/wire"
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

// The host starts its own executable to reach these plugins. That may be any
// program or test, so they take over before its main function can run.
func init() {
	wire.ServesBuiltin = true
	switch wanted := os.Getenv(wire.ServeVariable); wanted {
	case "":
		return
	case wire.Builtin:
		sdk.Serve(Builtin...)
	default:
		sdk.Serve(clib.Shared(wanted))
	}
	os.Exit(0)
}
