package clib

import (
	"errors"
	"runtime"
)

// A step gives a library's stream some input and some room, and says how much
// of each is left. last says that no more input follows.
type step func(dst, src []byte, last bool) (progress, error)

type progress struct {
	unwritten, unread int
	done              bool
}

// maxStep keeps a step's buffers within the 32 bits that some libraries count in.
const maxStep = 1 << 30

var errTruncated = errors.New("the stream is cut short")

// pump takes steps until the stream ends, and makes room as it is needed. With
// room enough in dst it takes one step, as a one-shot call would.
func pump(dst, src []byte, next step) ([]byte, error) {
	defer runtime.KeepAlive(src)
	for {
		if len(dst) == cap(dst) {
			dst = grow(dst, max(len(dst), len(src), 4096))
		}
		room := dst[len(dst):min(cap(dst), len(dst)+maxStep)]
		input := src[:min(len(src), maxStep)]
		left, err := next(room, input, len(input) == len(src))
		if err != nil {
			return nil, err
		}
		written, read := len(room)-left.unwritten, len(input)-left.unread
		dst, src = dst[:len(dst)+written], src[read:]
		switch {
		case left.done:
			return dst, nil
		case written == 0 && read == 0:
			return nil, errTruncated
		}
	}
}
