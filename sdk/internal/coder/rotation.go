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

	files     []*file
	blockSize int64 // 0 for whole files
	// rested is the CPU time at which the last request ended.
	rested time.Duration
}

type file struct {
	blocks [][]byte
	dst    []byte
	last   []byte // the output of the latest call
	// expected and actual are the paths of wire.LoadRequest_File.
	expected, actual string
	repeat           int64 // calls per reading of the clock
}

// Load reads the files. All buffers are resident and outside the Go heap, so
// they neither count as the codec's memory nor put off its garbage collections.
func Load(req *wire.LoadRequest) (*Rotation, error) {
	r := &Rotation{Direction: req.Direction, blockSize: req.BlockSize}
	for _, f := range req.Files {
		data, err := readOffHeap(string(f.Input))
		if err != nil {
			return nil, err
		}
		blocks, err := split(data, req.Direction, req.BlockSize)
		if err != nil {
			return nil, err
		}
		expected, err := os.Stat(string(f.Expected))
		if err != nil {
			return nil, err
		}
		in, out := int64(len(data)), expected.Size()
		if req.BlockSize > 0 {
			in, out = min(in, 2*req.BlockSize), min(out, 2*req.BlockSize)
		}
		// Libraries ask for room for their worst case. Pages that they never
		// write cost nothing.
		dst, err := meter.Alloc(int(2*max(in, out)+4096), int(out))
		if err != nil {
			return nil, err
		}
		r.files = append(r.files, &file{blocks: blocks, dst: dst[:0], expected: string(f.Expected), actual: string(f.Actual), repeat: 1})
	}
	return r, nil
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
