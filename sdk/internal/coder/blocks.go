package coder

import (
	"bufio"
	"encoding/binary"
	"errors"
	"os"
	"slices"

	"github.com/entrobench/entrobench/sdk/frame"
	"github.com/entrobench/entrobench/sdk/wire"
)

// A Blocking says how a file falls into the inputs of single calls. The zero value leaves it whole.
type Blocking struct {
	Size int64
	// Cuts is the path of a list of lengths, as in wire.CodeRequest.
	Cuts string
}

// framed reports whether an encoded file has a length before each block.
func (b Blocking) framed() bool { return b != Blocking{} }

// Split cuts the input of one direction. No block has spare capacity, so a codec cannot reach from one into the next.
func (b Blocking) Split(data []byte, d wire.Direction) ([][]byte, error) {
	switch {
	case !b.framed():
		return [][]byte{slices.Clip(data)}, nil
	case d == wire.Direction_DECODE:
		return unframe(data)
	case b.Cuts == "":
		return slices.Collect(slices.Chunk(data, int(b.Size))), nil
	}
	cuts, err := os.ReadFile(b.Cuts)
	var blocks [][]byte
	for err == nil && len(data) > 0 {
		var length int
		length, cuts, err = frame.Number(cuts, len(data))
		blocks, data = append(blocks, data[:length:length]), data[length:]
	}
	return blocks, err
}

func unframe(data []byte) (blocks [][]byte, _ error) {
	for len(data) > 0 {
		block, rest, err := frame.Part(data)
		if err != nil {
			return nil, errors.New("damaged block framing")
		}
		blocks, data = append(blocks, block), rest
	}
	return blocks, nil
}

// write stores the outputs of one direction.
func (b Blocking) write(path string, outputs [][]byte, d wire.Direction) error {
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	w := bufio.NewWriter(f) // Flush reports any error
	for _, output := range outputs {
		if b.framed() && d == wire.Direction_ENCODE {
			_, _ = w.Write(binary.AppendUvarint(w.AvailableBuffer(), uint64(len(output))))
		}
		_, _ = w.Write(output)
	}
	return errors.Join(w.Flush(), f.Close())
}
