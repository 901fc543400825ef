package clib

import (
	"errors"

	"github.com/entrobench/entrobench/plugins/internal/dl"
	"github.com/entrobench/entrobench/sdk"
)

// LZO is liblzo2's LZO1X, after the original length, which that lacks.
var LZO = format{
	name: "lzo", doc: "LZO1X blocks, from liblzo2; no checksum",
	library: "liblzo2", abis: []string{"2"}, debian: "liblzo2-2",
	params:         []sdk.Param{sdk.Int("level", 3, 1, 9, "as in lzop: 1 is LZO1X-1(15), 2 to 6 are LZO1X-1, 7 to 9 are LZO1X-999")},
	maxInput:       maxLength,
	dictionarySize: lzoWindow,
	bind:           bindLZO,
}.encoder()

// lzoFirst999 is the first level of LZO1X-999.
const lzoFirst999 = 7

const lzoWindow = 0xBFFF

type lzo struct {
	compress, decompress dl.Func

	level      int
	workSize   int
	work       []byte
	dictionary []byte
	// size is the room on the way in, and the length on the way out.
	size uintptr
}

// bindLZO leaves out lzo_init, which only checks that a compiler agrees with the library on the sizes of types.
func bindLZO(l *dl.Library, p sdk.Params) (binding, error) {
	z := &lzo{decompress: l.Func("lzo1x_decompress_safe"), level: p.Int("level")}
	// The sizes are LZO1X_*_MEM_COMPRESS.
	switch {
	case z.level == 1:
		z.compress, z.workSize = l.Func("lzo1x_1_15_compress"), 256<<10
	case z.level < lzoFirst999:
		z.compress, z.workSize = l.Func("lzo1x_1_compress"), 128<<10
	default:
		z.compress, z.workSize = l.Func("lzo1x_999_compress_level"), 448<<10
	}
	// The library has no function for its bound, and documents this one.
	bound := func(n int) int { return n + n/16 + 64 + 3 }
	return binding{
		Codec:      &oneShot{encode: z.encode, decode: z.decode, bound: bound},
		coders:     []dl.Func{z.compress},
		version:    reports("liblzo2", l.Func("lzo_version_string")),
		deployment: tool(lzoWindow, "lzop -%d", z.level),
		prime: func(dictionary []byte) error {
			if z.level < lzoFirst999 {
				return errors.New("only the levels 7 to 9 take one")
			}
			z.dictionary, z.decompress = dictionary, l.Func("lzo1x_decompress_dict_safe")
			return lateFunctions(l)
		},
	}, nil
}

func (z *lzo) encode(dst, src []byte) (int, error) {
	if z.work == nil {
		z.work = make([]byte, z.workSize)
	}
	var status int
	if z.level < lzoFirst999 {
		status = dl.Int(z.compress.Direct(dl.Bytes(src), dl.Size(src), dl.Bytes(dst), dl.Pointer(&z.size), dl.Bytes(z.work), 0))
	} else {
		const callback = 0
		status = z.compress.Int(dl.Bytes(src), dl.Size(src), dl.Bytes(dst), dl.Pointer(&z.size), dl.Bytes(z.work),
			dl.Bytes(z.dictionary), dl.Size(z.dictionary), callback, uintptr(z.level))
	}
	if status != 0 {
		return 0, failure("lzo1x_compress", status)
	}
	return int(z.size), nil
}

func (z *lzo) decode(dst, src []byte) (int, error) {
	z.size = dl.Size(dst)
	var status int
	if z.dictionary == nil {
		status = dl.Int(z.decompress.Direct(dl.Bytes(src), dl.Size(src), dl.Bytes(dst), dl.Pointer(&z.size), 0, 0))
	} else {
		status = z.decompress.Int(dl.Bytes(src), dl.Size(src), dl.Bytes(dst), dl.Pointer(&z.size), 0, dl.Bytes(z.dictionary), dl.Size(z.dictionary))
	}
	if status != 0 {
		return 0, failure("lzo1x_decompress_safe", status)
	}
	return int(z.size), nil
}
