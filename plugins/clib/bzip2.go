package clib

import (
	"strings"

	"github.com/entrobench/entrobench/plugins/internal/dl"
	"github.com/entrobench/entrobench/sdk"
)

// Bzip2 is libbz2, which has no way to reuse a context.
var Bzip2 = format{
	name: "bzip2", doc: "bzip2, from libbz2; pays for a CRC-32",
	library: "libbz2", abis: []string{"1.0", "1"}, debian: "libbz2-1.0", port: "go-bzip2",
	params: []sdk.Param{sdk.Int("level", 9, 1, 9, "block size in units of 100 KB")},
	bind:   bindBzip2,
}.encoder()

// bzStream is bz_stream.
type bzStream struct {
	nextIn   uintptr
	availIn  uint32
	_        [2]uint32
	nextOut  uintptr
	availOut uint32
	_        [2]uint32
	_        [4]uintptr
}

// From bzlib.h. Errors are negative.
const (
	bzRun, bzFinish = 0, 2
	bzStreamEnd     = 4
	// bzUsual asks for no messages, the usual work factor and the fast decoder.
	bzUsual = 0
)

type bzip2 struct {
	compressInit, compress, compressEnd       dl.Func
	decompressInit, decompress, decompressEnd dl.Func

	level  int
	stream bzStream
}

func bindBzip2(l *dl.Library, p sdk.Params) (binding, error) {
	b := &bzip2{
		compressInit:   l.Func("BZ2_bzCompressInit"),
		compress:       l.Func("BZ2_bzCompress"),
		compressEnd:    l.Func("BZ2_bzCompressEnd"),
		decompressInit: l.Func("BZ2_bzDecompressInit"),
		decompress:     l.Func("BZ2_bzDecompress"),
		decompressEnd:  l.Func("BZ2_bzDecompressEnd"),
		level:          p.Int("level"),
	}
	withDate := reports("libbz2", l.Func("BZ2_bzlibVersion"))
	version := func() string {
		number, _, _ := strings.Cut(withDate(), ",")
		return number
	}
	deployment := tool(int64(b.level)*100_000/2, "bzip2 -%d", b.level) // on average, half of a block lies behind a byte
	return binding{Codec: b, coders: []dl.Func{b.compress}, version: version, deployment: deployment}, nil
}

func (b *bzip2) Encode(dst, src []byte) ([]byte, error) {
	if status := b.compressInit.Int(dl.Pointer(&b.stream), uintptr(b.level), bzUsual, bzUsual); status < 0 {
		return nil, failure("BZ2_bzCompressInit", status)
	}
	defer b.compressEnd.Call(dl.Pointer(&b.stream))
	return pump(dst, src, b.stepOf("BZ2_bzCompress", b.compress))
}

func (b *bzip2) Decode(dst, src []byte) ([]byte, error) {
	if status := b.decompressInit.Int(dl.Pointer(&b.stream), bzUsual, bzUsual); status < 0 {
		return nil, failure("BZ2_bzDecompressInit", status)
	}
	defer b.decompressEnd.Call(dl.Pointer(&b.stream))
	return pump(dst, src, b.stepOf("BZ2_bzDecompress", b.decompress))
}

func (b *bzip2) stepOf(name string, code dl.Func) step {
	return func(dst, src []byte, last bool) (progress, error) {
		s := &b.stream
		s.nextIn, s.availIn = dl.Bytes(src), uint32(len(src))
		s.nextOut, s.availOut = dl.Bytes(dst), uint32(len(dst))
		action := uintptr(bzRun) // the decoder takes none
		if last {
			action = bzFinish
		}
		status := code.Int(dl.Pointer(s), action)
		if status < 0 {
			return progress{}, failure(name, status)
		}
		return progress{int(s.availOut), int(s.availIn), status == bzStreamEnd}, nil
	}
}
