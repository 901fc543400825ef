package clib

import (
	"math"

	"github.com/entrobench/entrobench/plugins/internal/dl"
	"github.com/entrobench/entrobench/sdk"
)

// ISAL is the igzip of Intel's ISA-L.
var ISAL = format{
	name: "isal", doc: "gzip, from ISA-L's igzip; pays for a CRC-32",
	library: "libisal", abis: []string{"2"}, debian: "libisal2", port: "go-gzip",
	params:         []sdk.Param{sdk.Int("level", 2, 0, 3, "3 is smallest")},
	maxInput:       math.MaxInt32, // the library counts bytes in 32 bits
	dictionarySize: deflateWindow,
	bind:           bindISAL,
}.encoder()

// isalStream is isal_zstream, with room to spare for its inner state.
type isalStream struct {
	nextIn             uintptr
	availIn, _         uint32
	nextOut            uintptr
	availOut, totalOut uint32
	_                  uintptr
	level              uint32
	levelBufferSize    uint32
	levelBuffer        uintptr
	endOfStream, _     uint16
	wrapper, _         uint16
	_                  [128 << 10]byte
}

// isalInflateState is inflate_state, with room to spare.
type isalInflateState struct {
	nextOut            uintptr
	availOut, totalOut uint32
	nextIn             uintptr
	_                  uint64
	availIn            uint32
	_                  [21136]byte // mostly Huffman tables
	wrapper            uint32
	_                  [128 << 10]byte
}

// isalGzip is both IGZIP_GZIP and ISAL_GZIP.
const isalGzip = 1

// isalLevelBuffers holds ISAL_DEF_LVL*_DEFAULT.
var isalLevelBuffers = []int{0, 282624, 331776, 348160}

type isal struct {
	deflateInit, deflate, inflateInit, inflate dl.Func
	// These take the dictionary, if there is one.
	primeEncoder, primeDecoder dl.Func
	dictionary                 []byte

	level       int
	levelBuffer []byte
	encoder     *isalStream
	decoder     *isalInflateState
}

func bindISAL(l *dl.Library, p sdk.Params) (binding, error) {
	z := &isal{
		deflateInit: l.Func("isal_deflate_stateless_init"),
		deflate:     l.Func("isal_deflate_stateless"),
		inflateInit: l.Func("isal_inflate_init"),
		inflate:     l.Func("isal_inflate_stateless"),
		level:       p.Int("level"),
	}
	// Only the stateless call always falls back on stored blocks.
	bound := func(n int) int { return n + n/8 + 512 }
	b := binding{Codec: &oneShot{encode: z.encode, decode: z.decode, bound: bound, length: gzipLength}, coders: []dl.Func{z.deflate}}
	if version := l.Optional("isal_get_version_str"); version != 0 {
		b.version = reports("libisal", version)
	}
	b.deployment = tool(deflateWindow, "igzip -%d", z.level)
	b.prime = func(dictionary []byte) error {
		// The stateless calls know no dictionary. The others do as much in one call, given room.
		z.deflateInit, z.deflate, z.inflate = l.Func("isal_deflate_init"), l.Func("isal_deflate"), l.Func("isal_inflate")
		z.primeEncoder, z.primeDecoder = l.Func("isal_deflate_set_dict"), l.Func("isal_inflate_set_dict")
		z.dictionary = dictionary
		return lateFunctions(l)
	}
	return b, nil
}

// run codes a stream that has just been started.
func (z *isal) run(prime, code dl.Func, stream uintptr) (status int) {
	if z.dictionary != nil {
		status = dl.Int(prime.Direct(stream, dl.Bytes(z.dictionary), dl.Size(z.dictionary), 0, 0, 0))
	}
	if status != 0 {
		return status
	}
	return dl.Int(code.Direct(stream, 0, 0, 0, 0, 0))
}

func (z *isal) encode(dst, src []byte) (int, error) {
	if z.encoder == nil {
		z.encoder, z.levelBuffer = new(isalStream), make([]byte, isalLevelBuffers[z.level])
	}
	s := z.encoder
	z.deflateInit.Direct(dl.Pointer(s), 0, 0, 0, 0, 0)
	s.nextIn, s.availIn = dl.Bytes(src), uint32(len(src))
	s.nextOut, s.availOut = dl.Bytes(dst), uint32(len(dst))
	s.level, s.levelBuffer, s.levelBufferSize = uint32(z.level), dl.Bytes(z.levelBuffer), uint32(len(z.levelBuffer))
	s.endOfStream, s.wrapper = 1, isalGzip
	if status := z.run(z.primeEncoder, z.deflate, dl.Pointer(s)); status != 0 {
		return 0, failure("isal_deflate", status)
	}
	return int(s.totalOut), nil
}

func (z *isal) decode(dst, src []byte) (int, error) {
	if z.decoder == nil {
		z.decoder = new(isalInflateState)
	}
	s := z.decoder
	z.inflateInit.Direct(dl.Pointer(s), 0, 0, 0, 0, 0)
	s.nextIn, s.availIn = dl.Bytes(src), uint32(len(src))
	s.nextOut, s.availOut = dl.Bytes(dst), uint32(len(dst))
	s.wrapper = isalGzip
	if status := z.run(z.primeDecoder, z.inflate, dl.Pointer(s)); status != 0 {
		return 0, failure("isal_inflate", status)
	}
	return int(s.totalOut), nil
}
