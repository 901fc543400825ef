// Htscodecs is a C library as a plugin: the rANS and adaptive arithmetic coders
// of the CRAM format. On Debian it needs libhtscodecs-dev.
package main

/*
#cgo LDFLAGS: -lhtscodecs
#include <htscodecs/arith_dynamic.h>
#include <htscodecs/htscodecs.h>
#include <htscodecs/rANS_static4x16.h>
*/
import "C"

import (
	"errors"
	"slices"
	"unsafe"

	"github.com/entrobench/entrobench/sdk"
)

const maxInput = 1 << 30 // the library counts bytes in 32 bits

var errLibrary = errors.New("htscodecs refused the input")

// A coder is the library's three functions for one method.
type coder struct {
	flags      C.int
	bound      func(size C.uint, flags C.int) C.uint
	compress   func(in *C.uchar, size C.uint, out *C.uchar, room *C.uint, flags C.int) *C.uchar
	uncompress func(in *C.uchar, size C.uint, out *C.uchar, room *C.uint) *C.uchar
}

func rans(flags C.int) coder {
	return coder{
		flags,
		func(n C.uint, f C.int) C.uint { return C.rans_compress_bound_4x16(n, f) },
		func(in *C.uchar, n C.uint, out *C.uchar, room *C.uint, f C.int) *C.uchar {
			return C.rans_compress_to_4x16(in, n, out, room, f)
		},
		func(in *C.uchar, n C.uint, out *C.uchar, room *C.uint) *C.uchar {
			return C.rans_uncompress_to_4x16(in, n, out, room)
		},
	}
}

func arith(flags C.int) coder {
	return coder{
		flags,
		func(n C.uint, f C.int) C.uint { return C.arith_compress_bound(n, f) },
		func(in *C.uchar, n C.uint, out *C.uchar, room *C.uint, f C.int) *C.uchar {
			return C.arith_compress_to(in, n, out, room, f)
		},
		func(in *C.uchar, n C.uint, out *C.uchar, room *C.uint) *C.uchar {
			return C.arith_uncompress_to(in, n, out, room)
		},
	}
}

func pointer(b []byte) *C.uchar { return (*C.uchar)(unsafe.SliceData(b)) }

// into lets C write straight after dst, so that no copy is timed.
func into(dst []byte, room C.uint, write func(out *C.uchar, room *C.uint) *C.uchar) ([]byte, error) {
	dst = slices.Grow(dst, int(room)+1)
	if write(pointer(dst[len(dst):]), &room) == nil {
		return nil, errLibrary
	}
	return dst[:len(dst)+int(room)], nil
}

func (c coder) Encode(dst, src []byte) ([]byte, error) {
	if len(src) == 0 {
		return dst, nil
	}
	return into(dst, c.bound(C.uint(len(src)), c.flags), func(out *C.uchar, room *C.uint) *C.uchar {
		return c.compress(pointer(src), C.uint(len(src)), out, room, c.flags)
	})
}

func (c coder) Decode(dst, src []byte) ([]byte, error) {
	if len(src) == 0 {
		return dst, nil
	}
	// A stream starts with its flags and its length, in groups of 7 bits from the top.
	size := 0
	for _, b := range src[1:min(len(src), 6)] {
		if size = size<<7 | int(b&127); b < 128 {
			break
		}
	}
	if size > maxInput {
		return nil, errLibrary
	}
	return into(dst, C.uint(size), func(out *C.uchar, room *C.uint) *C.uchar {
		return c.uncompress(pointer(src), C.uint(len(src)), out, room)
	})
}

func plugin(name, doc string, method func(C.int) coder, flags C.int) sdk.Encoder {
	return sdk.Encoder{
		Name: name, Doc: doc, Version: C.GoString(C.htscodecs_version()), MaxInput: maxInput,
		Params: []sdk.Param{sdk.Int("order", 0, 0, 1, "bytes of context")},
		New:    func(p sdk.Params) (sdk.Codec, error) { return method(flags | C.int(p.Int("order"))), nil },
	}
}

func main() {
	C.rans_set_cpu(C.RANS_CPU_ENC_SSE4 | C.RANS_CPU_ENC_AVX2 | C.RANS_CPU_ENC_NEON | C.RANS_CPU_DEC_SSE4 | C.RANS_CPU_DEC_AVX2 | C.RANS_CPU_DEC_NEON)
	sdk.Serve(
		plugin("hts-rans", "static rANS in 32 lanes, with AVX2 at most", rans, C.RANS_ORDER_X32),
		plugin("hts-arith", "adaptive arithmetic coding", arith, 0),
	)
}
