package coder

import (
	"errors"
	"io"
	"os"
	"time"

	"github.com/entrobench/entrobench/sdk/internal/meter"
	"github.com/entrobench/entrobench/sdk/wire"
)

// A Rotation is a set of files in memory, ready to be timed.
type Rotation struct {
	Direction wire.Direction
	// Foreign says that the codec allocates outside Go, where nothing is counted.
	Foreign bool

	files []*file
	// rested is the CPU time at which the last request ended.
	rested time.Duration
}

type file struct {
	blocking Blocking
	blocks   [][]byte
	dst      []byte
	last     []byte // the output of the latest call
	// expected and actual are the paths of wire.LoadRequest_File.
	expected, actual string
	repeat           int64 // calls per reading of the clock
}

// Load reads the files. All buffers are resident and outside the Go heap, so
// they neither count as the codec's memory nor put off its garbage collections.
func Load(req *wire.LoadRequest) (*Rotation, error) {
	r := &Rotation{Direction: req.Direction}
	for _, f := range req.Files {
		loaded, err := loadFile(f, req.Direction, Blocking{req.BlockSize, string(f.Cuts)})
		if err != nil {
			return nil, err
		}
		r.files = append(r.files, loaded)
	}
	return r, nil
}

func loadFile(f *wire.LoadRequest_File, d wire.Direction, blocking Blocking) (*file, error) {
	data, err := readOffHeap(string(f.Input))
	if err != nil {
		return nil, err
	}
	loaded := &file{blocking: blocking, expected: string(f.Expected), actual: string(f.Actual), repeat: 1}
	if loaded.blocks, err = blocking.Split(data, d); err != nil {
		return nil, err
	}
	outputs, release, err := loaded.expectedOutputs(d)
	if err != nil {
		return nil, err
	}
	defer release()
	in, out := longest(loaded.blocks), longest(outputs)
	// Libraries ask for room for their worst case. Pages that they never write cost nothing.
	dst, err := meter.Alloc(2*max(in, out)+4096, out)
	loaded.dst = dst[:0]
	return loaded, err
}

// expectedOutputs returns what each block gave before, which lasts until release is called.
func (f *file) expectedOutputs(d wire.Direction) (outputs [][]byte, release func(), _ error) {
	expected, release, err := meter.MapFile(f.expected)
	if err != nil {
		return nil, nil, err
	}
	opposite := wire.Direction_ENCODE
	if d == wire.Direction_ENCODE {
		opposite = wire.Direction_DECODE
	}
	if outputs, err = f.blocking.Split(expected, opposite); err != nil {
		release()
		return nil, nil, err
	}
	return outputs, release, nil
}

func longest(blocks [][]byte) (size int) {
	for _, block := range blocks {
		size = max(size, len(block))
	}
	return size
}

func readOffHeap(path string) (data []byte, err error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if data, err = meter.Alloc(int(info.Size()), int(info.Size())); err != nil {
		return nil, err
	}
	_, err = io.ReadFull(f, data)
	return data, err
}

// enlarge gives later calls the room that a codec had to make for itself, as a
// program that reuses its buffers would.
func (f *file) enlarge(out []byte) error {
	dst, err := meter.Alloc(2*cap(out), 0)
	f.dst = dst[:0]
	return err
}
