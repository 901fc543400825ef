package golib

import (
	"bytes"
	"io"
)

// A streamCodec makes an sdk.Codec of a library's writer and reader. It
// calls Writer or Reader once for each input. They may reset and
// return the same value each time.
type streamCodec struct {
	// Writer is told how many bytes will be written.
	Writer func(w io.Writer, size int) (io.WriteCloser, error)
	Reader func(r io.Reader) (io.Reader, error)

	in  bytes.Reader
	out bytes.Buffer
}

// Encode implements sdk.Codec.
func (c *streamCodec) Encode(dst, src []byte) ([]byte, error) {
	c.out = *bytes.NewBuffer(dst)
	w, err := c.Writer(&c.out, len(src))
	if err != nil {
		return nil, err
	}
	if _, err := w.Write(src); err != nil {
		return nil, err
	}
	err = w.Close()
	return c.out.Bytes(), err
}

// Decode implements sdk.Codec.
func (c *streamCodec) Decode(dst, src []byte) ([]byte, error) {
	c.in.Reset(src)
	r, err := c.Reader(&c.in)
	if err != nil {
		return nil, err
	}
	c.out = *bytes.NewBuffer(dst)
	_, err = c.out.ReadFrom(r)
	return c.out.Bytes(), err
}

// A resetter is a writer that can start a new stream with its old buffers.
type resetter interface {
	io.WriteCloser
	Reset(io.Writer)
}

// reuse returns a Writer function that makes one writer on first use, so that
// a process that only decodes never pays for it.
func reuse[W resetter](create func(io.Writer) (W, error)) func(io.Writer, int) (io.WriteCloser, error) {
	var writer resetter
	return func(w io.Writer, _ int) (io.WriteCloser, error) {
		if writer != nil {
			writer.Reset(w)
			return writer, nil
		}
		created, err := create(w)
		if err == nil {
			writer = created
		}
		return writer, err
	}
}
