package clib

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/entrobench/entrobench/plugins/internal/dl"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/frame"
)

// Bzip3 is libbzip3. Its one-shot calls make a new state each time, so this
// codes block by block, in the tool's file format.
var Bzip3 = format{
	name: "bzip3", doc: "bzip3, from libbzip3; pays for a CRC-32",
	library: "libbzip3", abis: []string{"1", "0"}, debian: "libbzip3-0",
	params: []sdk.Param{sdk.Size("block", "16MiB", bzip3MinBlock, bzip3MaxBlock, "the tool's block size")},
	bind:   bindBzip3,
}.encoder()

const (
	bzip3MinBlock, bzip3MaxBlock = 65 << 10, 511 << 20
	// A file is this, the block size, and then blocks. Each block starts with its encoded and its original size.
	bzip3Magic = "BZ3v1"
)

type bzip3 struct {
	create, free, bound, errorText dl.Func
	encodeBlock, decodeBlock       dl.Func
	// takesBufferSize says that decodeBlock has the argument that version 1.5 added.
	takesBufferSize bool

	maxBlock int
	// state and buffer suit blocks of up to blockSize. The library codes within the buffer.
	blockSize int
	state     uintptr
	buffer    []byte
}

func bindBzip3(l *dl.Library, p sdk.Params) (binding, error) {
	b := &bzip3{
		create:          l.Func("bz3_new"),
		free:            l.Func("bz3_free"),
		bound:           l.Func("bz3_bound"),
		errorText:       l.Func("bz3_strerror"),
		encodeBlock:     l.Func("bz3_encode_block"),
		decodeBlock:     l.Func("bz3_decode_block"),
		takesBufferSize: l.Optional("bz3_min_memory_needed") != 0,
		maxBlock:        int(p.Size("block")),
	}
	return binding{
		Codec:      b,
		coders:     []dl.Func{b.encodeBlock},
		version:    reports("libbzip3", l.Func("bz3_version")),
		deployment: tool(int64(b.maxBlock)/2, "bzip3 -b %d", max(1, b.maxBlock>>20)), // as for bzip2
	}, nil
}

// prepare keeps the state if it is large enough.
func (b *bzip3) prepare(blockSize int) error {
	if blockSize <= b.blockSize {
		return nil
	}
	if b.state != 0 {
		b.free.Call(b.state)
	}
	b.state, b.blockSize = b.create.Call(uintptr(blockSize)), 0
	if b.state == 0 {
		return errNoMemory
	}
	b.blockSize, b.buffer = blockSize, make([]byte, b.bound.Call(uintptr(blockSize)))
	return nil
}

func (b *bzip3) Encode(dst, src []byte) ([]byte, error) {
	// Like the library's own one-shot call, this takes no more memory than the input needs.
	blockSize := max(min(b.maxBlock, len(src)), bzip3MinBlock)
	if err := b.prepare(blockSize); err != nil {
		return nil, err
	}
	dst = append(dst, bzip3Magic...)
	dst = binary.LittleEndian.AppendUint32(dst, uint32(blockSize))
	for block := range slices.Chunk(src, blockSize) {
		copy(b.buffer, block)
		size := b.encodeBlock.Int(b.state, dl.Bytes(b.buffer), dl.Size(block))
		if size < 0 {
			return nil, errors.New(b.errorText.Text(b.state))
		}
		dst = binary.LittleEndian.AppendUint32(dst, uint32(size))
		dst = binary.LittleEndian.AppendUint32(dst, uint32(len(block)))
		dst = append(dst, b.buffer[:size]...)
	}
	return dst, nil
}

func (b *bzip3) Decode(dst, src []byte) ([]byte, error) {
	src, isBzip3 := bytes.CutPrefix(src, []byte(bzip3Magic))
	blockSize, src, ok := cutSize(src, b.maxBlock)
	if !isBzip3 || !ok || blockSize < bzip3MinBlock {
		return nil, frame.ErrDamaged
	}
	if err := b.prepare(blockSize); err != nil {
		return nil, err
	}
	for len(src) > 0 {
		size, rest, sizeOK := cutSize(src, len(b.buffer))
		length, rest, lengthOK := cutSize(rest, blockSize)
		if !sizeOK || !lengthOK || size > len(rest) {
			return nil, frame.ErrDamaged
		}
		copy(b.buffer, rest[:size])
		if b.decode(size, length) != length {
			return nil, frame.ErrDamaged
		}
		dst, src = append(dst, b.buffer[:length]...), rest[size:]
	}
	return dst, nil
}

func (b *bzip3) decode(size, length int) int {
	if b.takesBufferSize {
		return b.decodeBlock.Int(b.state, dl.Bytes(b.buffer), dl.Size(b.buffer), uintptr(size), uintptr(length))
	}
	return b.decodeBlock.Int(b.state, dl.Bytes(b.buffer), uintptr(size), uintptr(length))
}

// cutSize reads a 32-bit size of at most limit.
func cutSize(src []byte, limit int) (size int, rest []byte, ok bool) {
	if len(src) < 4 {
		return 0, nil, false
	}
	size = int(binary.LittleEndian.Uint32(src))
	return size, src[4:], size <= limit
}
