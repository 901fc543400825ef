package golib

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// blockSize is the size that Zstandard gives these coders; huff0 takes under 256 KiB.
const blockSize = 128 << 10

var (
	errIncompressible = errors.New("incompressible")
	errRun            = errors.New("one byte, repeated")
	errDamaged        = errors.New("damaged block")
)

// A packer codes one block. pack's result is valid until the next call.
type packer interface {
	pack(src []byte) ([]byte, error)
	unpack(dst, src []byte, size int) ([]byte, error)
}

// blocks frames what the libraries leave to their caller. Each block is its
// size, its payload's size and the payload: the block itself if the sizes are
// equal, and a repeated byte if the payload is one byte.
type blocks struct {
	packer
}

func (b blocks) Encode(dst, src []byte) ([]byte, error) {
	for block := range slices.Chunk(src, blockSize) {
		payload, err := b.pack(block)
		switch {
		case errors.Is(err, errRun):
			payload = block[:1]
		case errors.Is(err, errIncompressible) || len(payload) >= len(block):
			payload = block
		case err != nil:
			return nil, err
		}
		dst = binary.AppendUvarint(dst, uint64(len(block)))
		dst = binary.AppendUvarint(dst, uint64(len(payload)))
		dst = append(dst, payload...)
	}
	return dst, nil
}

func (b blocks) Decode(dst, src []byte) (_ []byte, err error) {
	for len(src) > 0 {
		size, n := binary.Uvarint(src)
		packed, m := binary.Uvarint(src[max(n, 0):])
		if n <= 0 || m <= 0 || size > blockSize || packed > uint64(len(src)-n-m) {
			return nil, errDamaged
		}
		payload := src[n+m:][:packed]
		src = src[n+m+len(payload):]
		end := len(dst) + int(size)
		switch packed {
		case size:
			dst = append(dst, payload...)
		case 1:
			dst = append(dst, bytes.Repeat(payload, int(size))...)
		default:
			if dst, err = b.unpack(dst, payload, int(size)); err != nil {
				return nil, err
			}
		}
		if len(dst) != end {
			return nil, errDamaged
		}
	}
	return dst, nil
}
