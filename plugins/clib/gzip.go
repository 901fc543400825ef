package clib

import (
	"slices"
	"unsafe"

	"github.com/entrobench/entrobench/plugins/internal/dl"
	"github.com/entrobench/entrobench/sdk"
)

// Gzip is zlib. With lib= it can be zlib-ng, under either of that library's interfaces.
var Gzip = format{
	name: "gzip", doc: "gzip, from zlib; pays for a CRC-32",
	library: "libz", abis: []string{"1"}, debian: "zlib1g", port: "go-gzip",
	params:         []sdk.Param{sdk.Int("level", 6, 0, 9, "0 stores, 9 is smallest")},
	dictionarySize: deflateWindow,
	bind:           bindZlib,
}.encoder()

const deflateWindow = 32 << 10

// zStream is z_stream. zlib-ng's own differs only in the rest.
type zStream struct {
	nextIn   uintptr
	availIn  uint32
	_        uintptr
	nextOut  uintptr
	availOut uint32
	_        [9]uintptr
}

// From zlib.h.
const (
	zNoFlush, zFinish         = 0, 4
	zOK, zStreamEnd, zNoRoom  = 0, 1, -5
	zNeedsDictionary          = 2
	zDeflated                 = 8
	zZlibWindow               = 15
	zGzipWindow               = 16 + 15 // the 16 asks for gzip's header and trailer
	zMemLevel, zUsualStrategy = 8, 0
)

// A zlibDirection is deflate or inflate.
type zlibDirection struct {
	name                             string
	init, reset, code, setDictionary dl.Func
	dictionary                       []byte
	// settings are the arguments of init after the stream.
	settings []uintptr

	version dl.Func
	stream  zStream
	started bool
}

type zlib struct {
	deflate, inflate *zlibDirection
	bound            dl.Func
}

func bindZlib(l *dl.Library, p sdk.Params) (binding, error) {
	// zlib's init functions are macros for ones that end in "_". zlib-ng has real ones.
	library, prefix, suffix, versionFunc := "zlib", "", "_", "zlibVersion"
	if l.Optional("zng_deflate") != 0 {
		library, prefix, suffix, versionFunc = "zlib-ng", "zng_", "", "zlibng_version"
	}
	version := l.Func(versionFunc)
	direction := func(name string, settings ...uintptr) *zlibDirection {
		return &zlibDirection{
			name: name, settings: settings, version: version,
			init: l.Func(prefix + name + "Init2" + suffix), reset: l.Func(prefix + name + "Reset"), code: l.Func(prefix + name),
			setDictionary: l.Func(prefix + name + "SetDictionary"),
		}
	}
	z := zlib{
		deflate: direction("deflate", uintptr(p.Int("level")), zDeflated, zGzipWindow, zMemLevel, zUsualStrategy),
		inflate: direction("inflate", zGzipWindow),
		bound:   l.Func(prefix + "deflateBound"),
	}
	b := binding{Codec: z, coders: []dl.Func{z.deflate.code}, version: reports(library, version), prime: z.prime}
	b.deployment = tool(deflateWindow, "gzip -%d", p.Int("level"))
	if p.Int("level") == 0 {
		b.deployment.Tool = "" // the tool cannot store
	}
	return b, nil
}

// prime changes to zlib's own wrapper, since that of gzip cannot name a dictionary.
func (z zlib) prime(dictionary []byte) error {
	for _, d := range []*zlibDirection{z.deflate, z.inflate} {
		d.dictionary = dictionary
		d.settings[slices.Index(d.settings, zGzipWindow)] = zZlibWindow
	}
	return nil
}

func (d *zlibDirection) loadDictionary() int {
	return dl.Int(d.setDictionary.Direct(dl.Pointer(&d.stream), dl.Bytes(d.dictionary), dl.Size(d.dictionary), 0, 0, 0))
}

func (z zlib) Encode(dst, src []byte) ([]byte, error) {
	// With too little room, the library would split a stored block, and the size would depend on the buffer.
	const anyStream, gzipFrame = 0, 18
	room := int(z.bound.Direct(anyStream, dl.Size(src), 0, 0, 0, 0)) + gzipFrame
	return z.deflate.run(grow(dst, room), src)
}

func (z zlib) Decode(dst, src []byte) ([]byte, error) { return z.inflate.run(dst, src) }

func (d *zlibDirection) run(dst, src []byte) ([]byte, error) {
	if status := d.restart(); status != zOK {
		return nil, failure(d.name+"Init2", status)
	}
	if d.dictionary != nil && d.name == "deflate" { // inflate asks for it
		if status := d.loadDictionary(); status != zOK {
			return nil, failure("deflateSetDictionary", status)
		}
	}
	return pump(dst, src, d.step)
}

func (d *zlibDirection) restart() int {
	if d.started {
		return dl.Int(d.reset.Direct(dl.Pointer(&d.stream), 0, 0, 0, 0, 0))
	}
	args := append([]uintptr{dl.Pointer(&d.stream)}, d.settings...)
	status := d.init.Int(append(args, d.version.Call(), unsafe.Sizeof(d.stream))...)
	d.started = status == zOK
	return status
}

func (d *zlibDirection) step(dst, src []byte, last bool) (progress, error) {
	s := &d.stream
	s.nextIn, s.availIn = dl.Bytes(src), uint32(len(src))
	s.nextOut, s.availOut = dl.Bytes(dst), uint32(len(dst))
	flush := uintptr(zNoFlush)
	if last {
		flush = zFinish
	}
	status := dl.Int(d.code.Direct(dl.Pointer(s), flush, 0, 0, 0, 0))
	if status == zNeedsDictionary {
		status = d.loadDictionary()
	}
	if status != zOK && status != zStreamEnd && status != zNoRoom {
		return progress{}, failure(d.name, status)
	}
	return progress{int(s.availOut), int(s.availIn), status == zStreamEnd}, nil
}
