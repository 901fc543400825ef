package coder

import (
	"bytes"
	"errors"

	"github.com/entrobench/entrobench/sdk/wire"
)

// These bound the blocks that are coded once more to be compared.
// Under the clock, each block's output is overwritten by the next.
const comparedBlocks, comparedBytes = 64, 256 << 10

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
	outputs, release, err := f.expectedOutputs(r.Direction)
	if err != nil {
		return false, err
	}
	defer release()
	if len(outputs) != len(f.blocks) {
		return false, errors.New("the expected output has other blocks than the input")
	}
	take := func(block int, output []byte) {
		if !bytes.Equal(outputs[block], output) {
			outputs[block], differs = bytes.Clone(output), true
		}
	}
	last := len(outputs) - 1
	take(last, f.last)
	wanted := min(comparedBlocks, 1+comparedBytes/max(1, longest(f.blocks)))
	for block := 0; block < last; block += len(outputs)/wanted + 1 {
		output, err := code(f.dst, f.blocks[block])
		if err != nil {
			return false, err
		}
		take(block, output)
	}
	if !differs || f.actual == "" {
		return differs, nil
	}
	return true, f.blocking.write(f.actual, outputs, r.Direction)
}
