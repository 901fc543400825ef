package clib

import (
	"encoding/binary"
	"math"

	"github.com/entrobench/entrobench/plugins/internal/dl"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/frame"
)

// Snappy is libsnappy, through its C interface, which has no levels and no version.
var Snappy = format{
	name: "snappy", doc: "Snappy blocks, from libsnappy; no checksum",
	library: "libsnappy", abis: []string{"1"}, debian: "libsnappy1v5", port: "go-snappy",
	maxInput: math.MaxUint32,
	bind:     bindSnappy,
}.encoder()

func bindSnappy(l *dl.Library, _ sdk.Params) (binding, error) {
	compress := l.Func("snappy_compress")
	return binding{
		Codec: &oneShot{
			encode: snappyCall("snappy_compress", compress),
			decode: snappyCall("snappy_uncompress", l.Func("snappy_uncompress")),
			bound:  boundOf(l.Func("snappy_max_compressed_length")),
			length: snappyLength,
		},
		coders:     []dl.Func{compress},
		deployment: sdk.Deployment{Window: 64 << 10},
	}, nil
}

func snappyCall(name string, f dl.Func) call {
	size := new(uintptr) // the room on the way in, and the length on the way out
	return func(dst, src []byte) (int, error) {
		*size = dl.Size(dst)
		if status := dl.Int(f.Direct(dl.Bytes(src), dl.Size(src), dl.Bytes(dst), dl.Pointer(size), 0, 0)); status != 0 {
			return 0, failure(name, status)
		}
		return int(*size), nil
	}
}

// snappyLength reads the varint that starts a block.
func snappyLength(stream []byte) (int, error) {
	length, size := binary.Uvarint(stream)
	if size <= 0 || !plausible(length, stream) {
		return 0, frame.ErrDamaged
	}
	return int(length), nil
}
