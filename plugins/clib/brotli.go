package clib

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/entrobench/entrobench/plugins/internal/dl"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/frame"
)

// Brotli is libbrotli, which has no way to reuse a context. It comes as three
// files: lib= names the encoder's, and the others lie beside it.
var Brotli = format{
	name: "brotli", doc: "Brotli, from libbrotli; no checksum",
	library: brotliEncoder, abis: []string{"1"}, debian: "libbrotli1", port: "go-brotli",
	params: []sdk.Param{
		sdk.Int("level", 11, 0, 11, "11 is smallest"),
		sdk.Int("window", 22, 10, 24, "log2 of the window's size; the tool takes 24 for large files"),
	},
	needs:          func(encoder string) string { return brotliPart(encoder, "libbrotlicommon") },
	dictionarySize: 110 << 10,
	bind:           bindBrotli,
}.encoder()

const brotliEncoder = "libbrotlienc"

// brotliPart returns the path of another of the three files.
func brotliPart(encoder, part string) string {
	dir, name := filepath.Split(encoder)
	return dir + strings.Replace(name, brotliEncoder, part, 1)
}

// From the headers: BROTLI_MODE_GENERIC, and values of BrotliDecoderResult.
const (
	brotliGeneric              = 0
	brotliError, brotliSuccess = 0, 1
)

type brotli struct {
	compress, maxSize           dl.Func
	create, decompress, destroy dl.Func

	level, window uintptr
	// primed is nil without a dictionary.
	primed *brotliDictionary
	// The library takes each of these by its address.
	nextIn, availIn, nextOut, availOut uintptr
}

func bindBrotli(l *dl.Library, p sdk.Params) (binding, error) {
	b := &brotli{
		compress: l.Func("BrotliEncoderCompress"),
		maxSize:  l.Func("BrotliEncoderMaxCompressedSize"),
		level:    uintptr(p.Int("level")),
		window:   uintptr(p.Int("window")),
	}
	packed := l.Func("BrotliEncoderVersion")
	if l.Missing() != nil {
		return binding{}, nil // the caller names what is missing
	}
	decoder, err := dl.Open(brotliPart(b.compress.File(), "libbrotlidec"))
	if err != nil {
		return binding{}, err
	}
	b.create = decoder.Func("BrotliDecoderCreateInstance")
	b.decompress = decoder.Func("BrotliDecoderDecompressStream")
	b.destroy = decoder.Func("BrotliDecoderDestroyInstance")
	if err := decoder.Missing(); err != nil {
		return binding{}, fmt.Errorf("libbrotlidec %w", err)
	}
	version := func() string {
		v := packed.Int()
		return fmt.Sprintf("libbrotli %d.%d.%d", v>>24, v>>12&0xFFF, v&0xFFF)
	}
	deployment := tool(1<<b.window, "brotli -q %d -w %d", b.level, b.window)
	deployment.DictionaryFlag = "-D"
	return binding{
		Codec:      b,
		coders:     []dl.Func{b.compress, b.decompress},
		version:    version,
		deployment: deployment,
		prime:      func(dictionary []byte) error { return b.prime(l, decoder, dictionary) },
	}, nil
}

func (b *brotli) Encode(dst, src []byte) ([]byte, error) {
	room := int(b.maxSize.Call(dl.Size(src)))
	if b.primed != nil {
		room += len(src)/8 + 1024 // that bound is for the one-shot call, which can fall back on storing
	}
	return appendCall(dst, room, b.encode, src)
}

func (b *brotli) encode(dst, src []byte) (int, error) {
	b.availOut = dl.Size(dst)
	if b.primed != nil {
		return b.encodePrimed(dst, src)
	}
	if b.compress.Int(b.level, b.window, brotliGeneric, dl.Size(src), dl.Bytes(src), dl.Pointer(&b.availOut), dl.Bytes(dst)) == 0 {
		return 0, errors.New("BrotliEncoderCompress failed")
	}
	return int(b.availOut), nil
}

func (b *brotli) Decode(dst, src []byte) ([]byte, error) {
	state := b.create.Direct(0, 0, 0, 0, 0, 0) // with the usual allocator
	if state == 0 {
		return nil, errNoMemory
	}
	defer b.destroy.Direct(state, 0, 0, 0, 0, 0)
	if d := b.primed; d != nil && d.attachToDecoder.Int(state, brotliRawDictionary, dl.Size(d.content), dl.Bytes(d.content)) == 0 {
		return nil, errors.New("BrotliDecoderAttachDictionary failed")
	}
	return pump(dst, src, func(dst, src []byte, _ bool) (progress, error) {
		b.nextIn, b.availIn = dl.Bytes(src), dl.Size(src)
		b.nextOut, b.availOut = dl.Bytes(dst), dl.Size(dst)
		result := dl.Int(b.decompress.Direct(state, dl.Pointer(&b.availIn), dl.Pointer(&b.nextIn), dl.Pointer(&b.availOut), dl.Pointer(&b.nextOut), 0))
		if result == brotliError {
			return progress{}, frame.ErrDamaged
		}
		return progress{int(b.availOut), int(b.availIn), result == brotliSuccess}, nil
	})
}
