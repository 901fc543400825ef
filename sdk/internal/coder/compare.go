package coder

import (
	"bytes"
	"errors"

	"github.com/entrobench/entrobench/sdk/internal/meter"
	"github.com/entrobench/entrobench/sdk/wire"
)

// comparedBlocks bounds the blocks that are coded once more to be compared.
// Under the clock, each block's output is overwritten by the next.
const comparedBlocks = 64

// Compare marks the files whose latest output is not the expected one, since
// the speed of wrong output means nothing.
func (r *Rotation) Compare(code Func, reply *wire.TimeReply) (err error) {
	for i, f := range r.files {
		if reply.Files[i].Differs, err = r.compare(code, f); err != nil {
			return err
		}
	}
	return nil
}

// compare writes an output that differs to the file's path for that, if it has one.
func (r *Rotation) compare(code Func, f *file) (differs bool, _ error) {
	expected, release, err := meter.MapFile(f.expected)
	if err != nil {
		return false, err
	}
	defer release()
	encodes := r.Direction == wire.Direction_ENCODE
	opposite := wire.Direction_ENCODE
	if encodes {
		opposite = wire.Direction_DECODE
	}
	outputs, err := split(expected, opposite, r.blockSize)
	if err != nil || len(outputs) != len(f.blocks) {
		return false, errors.Join(errors.New("the expected output has other blocks than the input"), err)
	}
	take := func(block int, output []byte) {
		if !bytes.Equal(outputs[block], output) {
			outputs[block], differs = bytes.Clone(output), true
		}
	}
	last := len(outputs) - 1
	take(last, f.last)
	for block := 0; block < last; block += len(outputs)/comparedBlocks + 1 {
		output, err := code(f.dst, f.blocks[block])
		if err != nil {
			return false, err
		}
		take(block, output)
	}
	if !differs || f.actual == "" {
		return differs, nil
	}
	return true, writeBlocks(f.actual, outputs, encodes && r.blockSize > 0)
}
