// Package coder runs a codec on files: once for the size and the round trip,
// and again and again under the clock.
package coder

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"slices"

	"github.com/entrobench/entrobench/sdk/wire"
)

// A Func is a codec's Encode or Decode.
type Func func(dst, src []byte) ([]byte, error)

// CodeFile codes one file into another, giving each call a nil dst unless there is a prefix.
func CodeFile(code Func, req *wire.CodeRequest) error {
	data, err := os.ReadFile(string(req.Input))
	if err != nil {
		return err
	}
	blocks, err := split(data, req.Direction, req.BlockSize)
	if err != nil {
		return err
	}
	order := slices.All(blocks)
	if req.Direction == wire.Direction_DECODE {
		// Last block first, so that a block that leans on an earlier one fails.
		order = slices.Backward(blocks)
	}
	before := crc32.ChecksumIEEE(data)
	for i, block := range order {
		var dst []byte
		if len(req.Prefix) > 0 {
			end := len(req.Prefix)
			dst = slices.Concat(req.Prefix, bytes.Repeat([]byte{0xA5}, int(req.Room)))[: end : end+int(req.Room)]
		}
		if blocks[i], err = code(dst, block); err != nil {
			if len(blocks) > 1 {
				return fmt.Errorf("block %d: %w", i, err)
			}
			return err
		}
		if len(blocks) > 1 {
			blocks[i] = slices.Clone(blocks[i]) // drops spare capacity
		}
	}
	if crc32.ChecksumIEEE(data) != before {
		return errors.New("changed its input")
	}
	return writeBlocks(string(req.Output), blocks, req.Direction == wire.Direction_ENCODE && req.BlockSize > 0)
}

// split cuts a file into the inputs of single calls. None has spare capacity,
// so a codec cannot reach from one into the next.
func split(data []byte, d wire.Direction, blockSize int64) ([][]byte, error) {
	if blockSize == 0 {
		return [][]byte{slices.Clip(data)}, nil
	}
	if d == wire.Direction_ENCODE {
		return slices.Collect(slices.Chunk(data, int(blockSize))), nil
	}
	var blocks [][]byte
	for len(data) > 0 {
		size, n := binary.Uvarint(data)
		if n <= 0 || size > uint64(len(data)-n) {
			return nil, errors.New("damaged block framing")
		}
		end := n + int(size)
		blocks, data = append(blocks, data[n:end:end]), data[end:]
	}
	return blocks, nil
}

func writeBlocks(path string, blocks [][]byte, framed bool) error {
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	w := bufio.NewWriter(f) // Flush reports any error
	for _, block := range blocks {
		if framed {
			_, _ = w.Write(binary.AppendUvarint(nil, uint64(len(block))))
		}
		_, _ = w.Write(block)
	}
	return errors.Join(w.Flush(), f.Close())
}
