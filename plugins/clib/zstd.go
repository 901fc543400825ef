package clib

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/entrobench/entrobench/plugins/internal/dl"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/frame"
)

// Zstd is libzstd.
var Zstd = format{
	name: "zstd", doc: "Zstandard, from libzstd; no checksum unless asked for",
	library: "libzstd", abis: []string{"1"}, debian: "libzstd1", port: "go-zstd",
	params: []sdk.Param{
		sdk.Int("level", 3, -1<<17, 22, "22 is smallest; -N is the tool's --fast=N"),
		sdk.Int("window", 0, 0, 31, "log2 of the window's size, from 10; 0 leaves it to the level"),
		sdk.Bool("long", false, "long-distance matching, with a window of 27 unless one is given"),
		sdk.Bool("checksum", false, "add an XXH64 checksum, as the tool does"),
	},
	maxInput:       maxLength,
	threaded:       true,
	dictionarySize: 110 << 10, // as in the tool
	bind:           bindZstd,
}.encoder()

// The values of ZSTD_cParameter.
const (
	zstdLevel    = 100
	zstdWindow   = 101
	zstdLong     = 160
	zstdChecksum = 201
	zstdWorkers  = 400
)

const (
	zstdMinWindow = 10
	// zstdLongWindow is the window of the tool's --long.
	zstdLongWindow = 27
)

type zstd struct {
	createCCtx, setParameter, compress, compressBound dl.Func
	createDCtx, contentSize, decompress               dl.Func
	isError, errorName                                dl.Func

	library          *dl.Library
	dictionary       []byte
	settings         map[int]int
	encoder, decoder uintptr
}

func bindZstd(l *dl.Library, p sdk.Params) (binding, error) {
	z := &zstd{
		createCCtx:    l.Func("ZSTD_createCCtx"),
		setParameter:  l.Func("ZSTD_CCtx_setParameter"),
		compress:      l.Func("ZSTD_compress2"),
		compressBound: l.Func("ZSTD_compressBound"),
		createDCtx:    l.Func("ZSTD_createDCtx"),
		contentSize:   l.Func("ZSTD_getFrameContentSize"),
		decompress:    l.Func("ZSTD_decompressDCtx"),
		isError:       l.Func("ZSTD_isError"),
		errorName:     l.Func("ZSTD_getErrorName"),
		library:       l,
		settings:      map[int]int{zstdLevel: p.Int("level")},
	}
	if p.Bool("checksum") {
		z.settings[zstdChecksum] = 1
	}
	if sdk.Threads() > 1 {
		z.settings[zstdWorkers] = sdk.Threads()
	}
	if p.Bool("long") {
		z.settings[zstdLong], z.settings[zstdWindow] = 1, zstdLongWindow
	}
	switch window := p.Int("window"); {
	case window >= zstdMinWindow:
		z.settings[zstdWindow] = window
	case window > 0:
		return binding{}, errors.New("window is out of range (10..31, or 0 to leave it to the level)")
	}
	return binding{
		Codec:      &oneShot{encode: z.encode, decode: z.decode, bound: boundOf(z.compressBound), length: z.length},
		coders:     []dl.Func{z.compress},
		version:    reports("libzstd", l.Func("ZSTD_versionString")),
		deployment: z.deployment(),
		prime:      z.prime,
		train:      z.train,
	}, nil
}

// zstdWindows holds, by level, log2 of the window for a large input.
var zstdWindows = [...]int{21, 19, 20, 21, 21, 21, 21, 21, 21, 22, 22, 22, 22, 22, 22, 22, 22, 23, 23, 23, 25, 26, 27}

func (z *zstd) deployment() sdk.Deployment {
	const firstUltra = 20
	level, command := z.settings[zstdLevel], "zstd"
	window := zstdWindows[1]
	switch {
	case level < 0:
		command += fmt.Sprint(" --fast=", -level)
	case level >= firstUltra:
		command += " --ultra"
		fallthrough
	default:
		command += fmt.Sprint(" -", cmp.Or(level, 3))
		window = zstdWindows[level]
	}
	window = cmp.Or(z.settings[zstdWindow], window)
	if z.settings[zstdLong] != 0 {
		command += fmt.Sprint(" --long=", window)
	} else if z.settings[zstdWindow] != 0 {
		command += fmt.Sprint(" --zstd=wlog=", window)
	}
	if workers := z.settings[zstdWorkers]; workers > 0 {
		command += fmt.Sprint(" -T", workers)
	}
	if window > zstdLongWindow {
		command = fmt.Sprintf("%s # to decode, give --long=%d", command, window)
	}
	return sdk.Deployment{Window: 1 << window, Tool: command, DictionaryFlag: "-D"}
}

// prime makes the decoder at once, so that a damaged dictionary is refused before the run.
func (z *zstd) prime(dictionary []byte) error {
	z.dictionary = dictionary
	return z.startDecoder()
}

// load gives a context the dictionary, which it digests once for all later calls.
func (z *zstd) load(function string, context uintptr) error {
	if z.dictionary == nil {
		return nil
	}
	load := z.library.Func(function)
	if err := lateFunctions(z.library); err != nil {
		return err
	}
	if _, err := z.size(load.Call(context, dl.Bytes(z.dictionary), dl.Size(z.dictionary))); err != nil {
		return errors.New("it starts as a dictionary of zstd does, and is damaged") // the library blames its memory
	}
	return nil
}

// train is what zstd --train does by default.
func (z *zstd) train(records [][]byte, size int) ([]byte, error) {
	train := z.library.Func("ZDICT_trainFromBuffer")
	if err := lateFunctions(z.library); err != nil {
		return nil, err
	}
	trained, result := trainWith(records, size, func(trained, text []byte, lengths uintptr) uintptr {
		return train.Call(dl.Bytes(trained), dl.Size(trained), dl.Bytes(text), lengths, uintptr(len(records)))
	})
	n, err := z.size(result)
	return trained[:n], err
}

// boundOf adapts a function from size_t to size_t.
func boundOf(bound dl.Func) func(int) int {
	return func(n int) int { return int(bound.Direct(uintptr(n), 0, 0, 0, 0, 0)) }
}

// size takes a result that is either a size or an error code.
func (z *zstd) size(result uintptr) (int, error) {
	if int(result) < 0 && z.isError.Int(result) != 0 {
		return 0, errors.New(z.errorName.Text(result))
	}
	return int(result), nil
}

func (z *zstd) startEncoder() error {
	encoder := z.createCCtx.Call()
	if encoder == 0 {
		return errNoMemory
	}
	for parameter, value := range z.settings {
		_, err := z.size(z.setParameter.Call(encoder, uintptr(parameter), uintptr(value)))
		if err != nil && parameter == zstdWorkers {
			return sdk.Skip("this libzstd was built without threads; name another with lib=PATH")
		}
		if err != nil {
			return err
		}
	}
	z.encoder = encoder
	return z.load("ZSTD_CCtx_loadDictionary", encoder)
}

func (z *zstd) startDecoder() error {
	if z.decoder = z.createDCtx.Call(); z.decoder == 0 {
		return errNoMemory
	}
	return z.load("ZSTD_DCtx_loadDictionary", z.decoder)
}

func (z *zstd) encode(dst, src []byte) (int, error) {
	if z.encoder == 0 {
		if err := z.startEncoder(); err != nil {
			return 0, err
		}
	}
	return z.size(z.compress.Direct(z.encoder, dl.Bytes(dst), dl.Size(dst), dl.Bytes(src), dl.Size(src), 0))
}

func (z *zstd) length(stream []byte) (int, error) {
	// An unknown size and a bad header are the two largest values.
	length := z.contentSize.Direct(dl.Bytes(stream), dl.Size(stream), 0, 0, 0, 0)
	if !plausible(uint64(length), stream) {
		return 0, frame.ErrDamaged
	}
	return int(length), nil
}

func (z *zstd) decode(dst, src []byte) (int, error) {
	if z.decoder == 0 {
		if err := z.startDecoder(); err != nil {
			return 0, err
		}
	}
	return z.size(z.decompress.Direct(z.decoder, dl.Bytes(dst), dl.Size(dst), dl.Bytes(src), dl.Size(src), 0))
}
