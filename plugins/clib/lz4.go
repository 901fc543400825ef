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
	params:   []sdk.Param{sdk.Int("level", 1, -65536, 12, "as in the tool: 1 is fast, 3 to 12 are HC, -N is --fast=N")},
	maxInput: 0x7E000000, // LZ4_MAX_INPUT_SIZE
	bind:     bindLZ4,
}.encoder()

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
	return binding{
		Codec:   &oneShot{encode: z.encode, decode: z.decode, bound: bound},
		coders:  []dl.Func{z.fast},
		version: reports("liblz4", l.Func("LZ4_versionString")),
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
	n := dl.Int(z.compress.Direct(dl.Bytes(z.state), dl.Bytes(src), dl.Bytes(dst), dl.Size(src), dl.Size(dst), uintptr(z.effort)))
	if n <= 0 {
		return 0, failure("LZ4_compress", n)
	}
	return n, nil
}

func (z *lz4) decode(dst, src []byte) (int, error) {
	n := dl.Int(z.decompress.Direct(dl.Bytes(src), dl.Bytes(dst), dl.Size(src), dl.Size(dst), 0, 0))
	if n < 0 {
		return 0, frame.ErrDamaged
	}
	return n, nil
}
