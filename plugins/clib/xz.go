package clib

import (
	"math"

	"github.com/entrobench/entrobench/plugins/internal/dl"
	"github.com/entrobench/entrobench/sdk"
)

// XZ is liblzma.
var XZ = format{
	name: "xz", doc: "xz (LZMA2), from liblzma; pays for a CRC-64 unless told otherwise",
	library: "liblzma", abis: []string{"5"}, debian: "liblzma5", port: "go-xz",
	params: []sdk.Param{
		sdk.Int("level", 6, 0, 9, "the tool's preset"),
		sdk.Bool("extreme", false, "the tool's --extreme"),
		sdk.Choice("checksum", []string{"crc64", "crc32", "sha256", "none"}, "the tool's --check"),
	},
	threaded: true,
	bind:     bindXZ,
}.encoder()

// lzmaStream is lzma_stream.
type lzmaStream struct {
	nextIn, availIn   uintptr
	_                 uint64
	nextOut, availOut uintptr
	_                 [12]uint64
}

// lzmaThreads is lzma_mt.
type lzmaThreads struct {
	_, threads uint32
	_          uint64
	_, preset  uint32
	_          uintptr
	check      uint32
	_          [7]uint32
	// The decoder uses fewer threads beyond the first limit, and fails beyond the second.
	memoryLimits [2]uint64
	_            [6]uint64
}

// xzWindows holds, by level, log2 of the dictionary's size.
var xzWindows = [...]int{18, 20, 21, 22, 22, 23, 23, 24, 25, 26}

// From lzma.h.
const (
	lzmaRun, lzmaFinish   = 0, 3
	lzmaOK, lzmaStreamEnd = 0, 1
	lzmaExtreme           = 1 << 31
	lzmaNoMemoryLimit     = ^uintptr(0)
)

var lzmaChecks = map[string]uintptr{"none": 0, "crc32": 1, "crc64": 4, "sha256": 10}

type xz struct {
	easyEncoder, streamDecoder, code dl.Func

	preset, check uintptr
	// These are 0 with one thread, and the second before liblzma 5.4.
	threadedEncoder, threadedDecoder dl.Func
	threads                          lzmaThreads
	// stream is never ended, so the library reuses its memory for the next input.
	stream lzmaStream
}

func bindXZ(l *dl.Library, p sdk.Params) (binding, error) {
	x := &xz{
		easyEncoder:   l.Func("lzma_easy_encoder"),
		streamDecoder: l.Func("lzma_stream_decoder"),
		code:          l.Func("lzma_code"),
		preset:        uintptr(p.Int("level")),
		check:         lzmaChecks[p.Text("checksum")],
	}
	b := binding{Codec: x, coders: []dl.Func{x.code}, version: reports("liblzma", l.Func("lzma_version_string"))}
	b.deployment = tool(1<<xzWindows[x.preset], "xz -T%d -%d", sdk.Threads(), x.preset)
	if p.Bool("extreme") {
		x.preset |= lzmaExtreme
		b.deployment.Tool += "e"
	}
	if sdk.Threads() > 1 {
		x.threadedEncoder, x.threadedDecoder = l.Func("lzma_stream_encoder_mt"), l.Optional("lzma_stream_decoder_mt")
		x.threads = lzmaThreads{threads: uint32(sdk.Threads()), preset: uint32(x.preset), check: uint32(x.check)}
		x.threads.memoryLimits = [2]uint64{math.MaxUint64, math.MaxUint64}
	}
	return b, nil
}

func (x *xz) Encode(dst, src []byte) ([]byte, error) {
	if x.threadedEncoder != 0 {
		return x.run(dst, src, x.threadedEncoder, dl.Pointer(&x.threads))
	}
	return x.run(dst, src, x.easyEncoder, x.preset, x.check)
}

func (x *xz) Decode(dst, src []byte) ([]byte, error) {
	if x.threadedDecoder != 0 {
		return x.run(dst, src, x.threadedDecoder, dl.Pointer(&x.threads))
	}
	const flags = 0
	return x.run(dst, src, x.streamDecoder, lzmaNoMemoryLimit, flags)
}

func (x *xz) run(dst, src []byte, start dl.Func, settings ...uintptr) ([]byte, error) {
	if status := start.Int(append([]uintptr{dl.Pointer(&x.stream)}, settings...)...); status != lzmaOK {
		return nil, failure("the start of an lzma_stream", status)
	}
	return pump(dst, src, x.step)
}

func (x *xz) step(dst, src []byte, last bool) (progress, error) {
	s := &x.stream
	s.nextIn, s.availIn = dl.Bytes(src), dl.Size(src)
	s.nextOut, s.availOut = dl.Bytes(dst), dl.Size(dst)
	action := uintptr(lzmaRun)
	if last {
		action = lzmaFinish
	}
	status := x.code.Int(dl.Pointer(s), action)
	if status != lzmaOK && status != lzmaStreamEnd {
		return progress{}, failure("lzma_code", status)
	}
	return progress{int(s.availOut), int(s.availIn), status == lzmaStreamEnd}, nil
}
