package clib

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/entrobench/entrobench/plugins/internal/dl"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/frame"
)

// Libdeflate has no function for its version.
var Libdeflate = format{
	name: "libdeflate", doc: "gzip, from libdeflate; pays for a CRC-32",
	library: "libdeflate", abis: []string{"0"}, debian: "libdeflate0", port: "go-gzip",
	params:   []sdk.Param{sdk.Int("level", 6, 0, 12, "0 stores, 12 is smallest")},
	maxInput: math.MaxUint32, // the most that a gzip trailer can state
	bind:     bindLibdeflate,
}.encoder()

type libdeflate struct {
	newCompressor, compress, compressBound dl.Func
	newDecompressor, decompress            dl.Func

	level            int
	encoder, decoder uintptr
}

func bindLibdeflate(l *dl.Library, p sdk.Params) (binding, error) {
	d := &libdeflate{
		newCompressor:   l.Func("libdeflate_alloc_compressor"),
		compress:        l.Func("libdeflate_gzip_compress"),
		compressBound:   l.Func("libdeflate_gzip_compress_bound"),
		newDecompressor: l.Func("libdeflate_alloc_decompressor"),
		decompress:      l.Func("libdeflate_gzip_decompress"),
		level:           p.Int("level"),
	}
	const anyCompressor = 0
	bound := func(n int) int { return int(d.compressBound.Direct(anyCompressor, uintptr(n), 0, 0, 0, 0)) }
	return binding{
		Codec:      &oneShot{encode: d.encode, decode: d.decode, bound: bound, length: gzipLength},
		coders:     []dl.Func{d.compress},
		deployment: tool(deflateWindow, "libdeflate-gzip -%d", d.level),
	}, nil
}

// gzipLength reads the last field of gzip's trailer.
func gzipLength(stream []byte) (int, error) {
	const lengthSize = 4
	if len(stream) < lengthSize {
		return 0, frame.ErrDamaged
	}
	length := binary.LittleEndian.Uint32(stream[len(stream)-lengthSize:])
	if !plausible(uint64(length), stream) {
		return 0, frame.ErrDamaged
	}
	return int(length), nil
}

func (d *libdeflate) encode(dst, src []byte) (int, error) {
	if d.encoder == 0 {
		d.encoder = d.newCompressor.Call(uintptr(d.level))
	}
	if d.encoder == 0 {
		return 0, errNoMemory
	}
	n := d.compress.Direct(d.encoder, dl.Bytes(src), dl.Size(src), dl.Bytes(dst), dl.Size(dst), 0)
	if n == 0 {
		return 0, errors.New("libdeflate_gzip_compress ran out of room")
	}
	return int(n), nil
}

func (d *libdeflate) decode(dst, src []byte) (int, error) {
	if d.decoder == 0 {
		d.decoder = d.newDecompressor.Call()
	}
	if d.decoder == 0 {
		return 0, errNoMemory
	}
	const mustFill = 0 // with no place for the length, any other than that of dst is an error
	if status := dl.Int(d.decompress.Direct(d.decoder, dl.Bytes(src), dl.Size(src), dl.Bytes(dst), dl.Size(dst), mustFill)); status != 0 {
		return 0, failure("libdeflate_gzip_decompress", status)
	}
	return len(dst), nil
}
