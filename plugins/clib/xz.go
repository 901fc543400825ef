package clib

import (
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
	bind: bindXZ,
}.encoder()

// lzmaStream is lzma_stream.
type lzmaStream struct {
	nextIn, availIn   uintptr
	_                 uint64
	nextOut, availOut uintptr
	_                 [12]uint64
}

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
	if p.Bool("extreme") {
		x.preset |= lzmaExtreme
	}
	return binding{Codec: x, coders: []dl.Func{x.code}, version: reports("liblzma", l.Func("lzma_version_string"))}, nil
}

func (x *xz) Encode(dst, src []byte) ([]byte, error) {
	if status := x.easyEncoder.Int(dl.Pointer(&x.stream), x.preset, x.check); status != lzmaOK {
		return nil, failure("lzma_easy_encoder", status)
	}
	return pump(dst, src, x.step)
}

func (x *xz) Decode(dst, src []byte) ([]byte, error) {
	const flags = 0
	if status := x.streamDecoder.Int(dl.Pointer(&x.stream), lzmaNoMemoryLimit, flags); status != lzmaOK {
		return nil, failure("lzma_stream_decoder", status)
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
