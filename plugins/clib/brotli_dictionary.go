package clib

import (
	"cmp"
	"errors"

	"github.com/entrobench/entrobench/plugins/internal/dl"
)

// From the headers of libbrotli 1.1, which is the first to have dictionaries.
const (
	brotliRawDictionary         = 0
	brotliQuality, brotliWindow = 1, 2
	brotliFinish                = 2
	brotliBestQuality           = 11
)

type brotliDictionary struct {
	create, setParameter, attach, compress, finished, destroy dl.Func
	attachToDecoder                                           dl.Func

	content  []byte
	prepared uintptr
}

func (b *brotli) prime(encoder, decoder *dl.Library, content []byte) error {
	prepare := encoder.Func("BrotliEncoderPrepareDictionary")
	b.primed = &brotliDictionary{
		create:          encoder.Func("BrotliEncoderCreateInstance"),
		setParameter:    encoder.Func("BrotliEncoderSetParameter"),
		attach:          encoder.Func("BrotliEncoderAttachPreparedDictionary"),
		compress:        encoder.Func("BrotliEncoderCompressStream"),
		finished:        encoder.Func("BrotliEncoderIsFinished"),
		destroy:         encoder.Func("BrotliEncoderDestroyInstance"),
		attachToDecoder: decoder.Func("BrotliDecoderAttachDictionary"),
		content:         content,
	}
	if err := cmp.Or(lateFunctions(encoder), lateFunctions(decoder)); err != nil {
		return err
	}
	b.primed.prepared = prepare.Call(brotliRawDictionary, dl.Size(content), dl.Bytes(content), brotliBestQuality, 0, 0, 0)
	if b.primed.prepared == 0 {
		return errNoMemory
	}
	return nil
}

// encodePrimed goes by the streaming calls, since the one-shot call takes no dictionary.
func (b *brotli) encodePrimed(dst, src []byte) (int, error) {
	d := b.primed
	state := d.create.Call(0, 0, 0) // with the usual allocator
	if state == 0 {
		return 0, errNoMemory
	}
	defer d.destroy.Call(state)
	d.setParameter.Call(state, brotliQuality, b.level)
	d.setParameter.Call(state, brotliWindow, b.window)
	if d.attach.Int(state, d.prepared) == 0 {
		return 0, errors.New("BrotliEncoderAttachPreparedDictionary failed")
	}
	b.nextIn, b.availIn, b.nextOut = dl.Bytes(src), dl.Size(src), dl.Bytes(dst)
	d.compress.Call(state, brotliFinish, dl.Pointer(&b.availIn), dl.Pointer(&b.nextIn), dl.Pointer(&b.availOut), dl.Pointer(&b.nextOut), 0)
	if d.finished.Int(state) == 0 {
		return 0, errors.New("BrotliEncoderCompressStream failed")
	}
	return len(dst) - int(b.availOut), nil
}
