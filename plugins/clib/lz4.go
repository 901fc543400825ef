package clib

import (
	"github.com/entrobench/entrobench/plugins/internal/dl"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/frame"
)

// LZ4 is liblz4's block format, after the original length, which that lacks.
var LZ4 = format{
	name: "lz4", doc: "LZ4 blocks, from liblz4; no checksum",
	library: "liblz4", abis: []string{"1"}, debian: "liblz4-1", port: "go-lz4",
	params:         []sdk.Param{sdk.Int("level", 1, -65536, 12, "as in the tool: 1 is fast, 3 to 12 are HC, -N is --fast=N")},
	maxInput:       0x7E000000, // LZ4_MAX_INPUT_SIZE
	dictionarySize: lz4Window,
	bind:           bindLZ4,
}.encoder()

const lz4Window = 64 << 10

type lz4 struct {
	versionNumber, compressBound, decompress dl.Func
	fast, fastStateSize, hc, hcStateSize     dl.Func

	level int
	// compress is fast or hc, and effort its last argument.
	compress dl.Func
	effort   int
	state    []byte
}

func bindLZ4(l *dl.Library, p sdk.Params) (binding, error) {
	z := &lz4{
		versionNumber: l.Func("LZ4_versionNumber"),
		compressBound: l.Func("LZ4_compressBound"),
		decompress:    l.Func("LZ4_decompress_safe"),
		fast:          l.Func("LZ4_compress_fast_extState"),
		fastStateSize: l.Func("LZ4_sizeofState"),
		hc:            l.Func("LZ4_compress_HC_extStateHC"),
		hcStateSize:   l.Func("LZ4_sizeofStateHC"),
		level:         p.Int("level"),
	}
	bound := func(n int) int { return dl.Int(z.compressBound.Direct(uintptr(n), 0, 0, 0, 0, 0)) }
	codec := &oneShot{encode: z.encode, decode: z.decode, bound: bound}
	deployment := tool(lz4Window, "lz4 -%d", max(1, z.level))
	if z.level < 0 {
		deployment = tool(lz4Window, "lz4 --fast=%d", -z.level)
	}
	deployment.DictionaryFlag = "-D"
	return binding{
		Codec:      codec,
		coders:     []dl.Func{z.fast},
		version:    reports("liblz4", l.Func("LZ4_versionString")),
		deployment: deployment,
		prime: func(dictionary []byte) error {
			primed, err := z.withDictionary(l, dictionary)
			codec.encode, codec.decode = primed.encode, primed.decode
			return err
		},
	}, nil
}

// startEncoder reads the level as the library's frame API does, and so the tool.
func (z *lz4) startEncoder() {
	firstHC := 3
	if z.versionNumber.Int() >= 1_10_00 {
		firstHC = 2
	}
	if z.level >= firstHC {
		z.compress, z.effort, z.state = z.hc, z.level, make([]byte, z.hcStateSize.Int())
		return
	}
	acceleration := max(1, 1-z.level)
	z.compress, z.effort, z.state = z.fast, acceleration, make([]byte, z.fastStateSize.Int())
}

func (z *lz4) encode(dst, src []byte) (int, error) {
	if z.state == nil {
		z.startEncoder()
	}
	return z.encodeWith(z.compress, dst, src)
}

func (z *lz4) encodeWith(compress dl.Func, dst, src []byte) (int, error) {
	n := dl.Int(compress.Direct(dl.Bytes(z.state), dl.Bytes(src), dl.Bytes(dst), dl.Size(src), dl.Size(dst), uintptr(z.effort)))
	if n <= 0 {
		return 0, failure("LZ4_compress", n)
	}
	return n, nil
}

func (z *lz4) decode(dst, src []byte) (int, error) {
	return lz4Decoded(z.decompress.Direct(dl.Bytes(src), dl.Bytes(dst), dl.Size(src), dl.Size(dst), 0, 0))
}

func lz4Decoded(result uintptr) (int, error) {
	n := dl.Int(result)
	if n < 0 {
		return 0, frame.ErrDamaged
	}
	return n, nil
}

// primedLZ4 starts each input from a copy of a state that has read the dictionary.
type primedLZ4 struct {
	*lz4
	dictionary, loaded   []byte
	goOn, decompressWith dl.Func
}

func (z *lz4) withDictionary(l *dl.Library, dictionary []byte) (*primedLZ4, error) {
	z.startEncoder()
	p := &primedLZ4{lz4: z, dictionary: dictionary, loaded: make([]byte, len(z.state)), decompressWith: l.Func("LZ4_decompress_safe_usingDict")}
	load, setLevel := l.Func("LZ4_loadDict"), l.Func("LZ4_resetStreamHC")
	p.goOn = l.Func("LZ4_compress_fast_continue")
	if z.compress == z.hc {
		load, p.goOn = l.Func("LZ4_loadDictHC"), l.Func("LZ4_compress_HC_continue")
	}
	if err := lateFunctions(l); err != nil {
		return p, err
	}
	if z.compress == z.hc {
		setLevel.Call(dl.Bytes(p.loaded), uintptr(z.level))
	}
	load.Call(dl.Bytes(p.loaded), dl.Bytes(dictionary), dl.Size(dictionary))
	return p, nil
}

func (p *primedLZ4) encode(dst, src []byte) (int, error) {
	copy(p.state, p.loaded)
	return p.encodeWith(p.goOn, dst, src)
}

func (p *primedLZ4) decode(dst, src []byte) (int, error) {
	return lz4Decoded(p.decompressWith.Direct(dl.Bytes(src), dl.Bytes(dst), dl.Size(src), dl.Size(dst), dl.Bytes(p.dictionary), dl.Size(p.dictionary)))
}
