// Package coder runs a codec on files: once for the size and the round trip,
// and again and again under the clock.
package coder

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"time"

	"github.com/entrobench/entrobench/sdk/internal/meter"
	"github.com/entrobench/entrobench/sdk/wire"
)

// A Func is a codec's Encode or Decode.
type Func func(dst, src []byte) ([]byte, error)

// moreTime is how long a request goes on with further files. It is far below any timeout.
const moreTime = 50 * time.Millisecond

// A Pass codes files once each, for their sizes or their round trip.
type Pass struct {
	// Foreign says that the codec allocates outside Go, where nothing is counted.
	Foreign bool
	// OffHeap keeps the data off the Go heap until the process ends, so that it changes neither
	// the pace of garbage collection nor the codec's peak memory.
	OffHeap bool
	// Buffers is the memory that the data takes with OffHeap, which is not the codec's.
	Buffers int64
}

// Code codes the request's file, and as many more as fit in moreTime. With an
// error, the reply holds the files that came before it.
func (p *Pass) Code(code Func, req *wire.CodeRequest) (*wire.TimeReply, error) {
	reply := &wire.TimeReply{}
	costs := startCosts(p.Foreign)
	defer func() { reply.Values = costs.stop() }()
	end := meter.Now() + moreTime
	first := &wire.CodeRequest_File{Input: req.Input, Output: req.Output, Cuts: req.Cuts}
	for _, f := range append([]*wire.CodeRequest_File{first}, req.More...) {
		took, err := p.codeFile(code, req, f)
		if err != nil {
			return reply, err
		}
		took = max(took, time.Nanosecond)
		reply.Files = append(reply.Files, &wire.TimeReply_File{Calls: 1, Nanos: int64(took), BestNanos: float64(took)})
		if meter.Now() > end {
			break
		}
	}
	return reply, nil
}

func (p *Pass) codeFile(code Func, req *wire.CodeRequest, f *wire.CodeRequest_File) (took time.Duration, _ error) {
	read := os.ReadFile
	if p.OffHeap {
		read = readOffHeap
	}
	data, err := read(string(f.Input))
	if err != nil {
		return 0, err
	}
	p.Buffers += int64(len(data))
	blocking := Blocking{req.BlockSize, string(f.Cuts)}
	blocks, err := blocking.Split(data, req.Direction)
	if err != nil {
		return 0, err
	}
	before := crc32.ChecksumIEEE(data)
	start := meter.Now()
	if err := p.codeBlocks(code, req, blocks); err != nil {
		return 0, err
	}
	took = meter.Now() - start
	if crc32.ChecksumIEEE(data) != before {
		return 0, errors.New("changed its input")
	}
	return took, blocking.write(string(f.Output), blocks, req.Direction)
}

// codeBlocks replaces each block with its output. Each call gets a nil dst, unless there is a prefix.
func (p *Pass) codeBlocks(code Func, req *wire.CodeRequest, blocks [][]byte) error {
	order := slices.All(blocks)
	if req.Direction == wire.Direction_DECODE {
		// Last block first, so that a block that leans on an earlier one fails.
		order = slices.Backward(blocks)
	}
	for i, block := range order {
		var dst []byte
		if len(req.Prefix) > 0 {
			end := len(req.Prefix)
			dst = slices.Concat(req.Prefix, bytes.Repeat([]byte{0xA5}, int(req.Room)))[: end : end+int(req.Room)]
		}
		out, err := code(dst, block)
		if err == nil && len(blocks) > 1 {
			out, err = p.keep(out)
		}
		if err != nil && len(blocks) > 1 {
			return fmt.Errorf("block %d: %w", i, err)
		}
		if err != nil {
			return err
		}
		blocks[i] = out
		p.Buffers += int64(len(out))
	}
	return nil
}

// keep copies an output, which drops its spare capacity.
func (p *Pass) keep(out []byte) ([]byte, error) {
	if !p.OffHeap {
		return slices.Clone(out), nil
	}
	kept, err := meter.Alloc(len(out), 0)
	copy(kept, out)
	return kept, err
}
