package process

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
)

const (
	// maxOutput is the most that one plugin process may print.
	maxOutput = 16 << 20
	// keptOutput holds a Go crash report from its first line.
	keptOutput = 64 << 10
)

// output keeps the end of what a plugin prints.
type output struct {
	onFlood func()

	mu    sync.Mutex
	tail  []byte
	total int64
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	o.tail = append(o.tail, p...)
	if len(o.tail) > 2*keptOutput {
		o.tail = append(o.tail[:0], o.tail[len(o.tail)-keptOutput:]...)
	}
	o.total += int64(len(p))
	o.mu.Unlock()
	if o.flooded() {
		o.onFlood()
	}
	return len(p), nil
}

func (o *output) flooded() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.total > maxOutput
}

// text returns what has been kept.
func (o *output) text() []byte {
	o.mu.Lock()
	defer o.mu.Unlock()
	return bytes.Clone(o.tail)
}

func shorten(line []byte) string {
	const most = 300
	if len(line) > most {
		return strings.ToValidUTF8(string(line[:most]), "") + "…"
	}
	return strings.ToValidUTF8(string(line), "")
}

// handshakeFilter passes go-plugin the handshake line alone. Left to itself,
// go-plugin fails on anything printed before it and hangs on a long line after.
type handshakeFilter struct {
	rest  *output
	found func(line []byte)
	line  []byte
}

var handshake = regexp.MustCompile(`\d\|\d+\|(?:unix|tcp)\|.*\n`)

func (f *handshakeFilter) Write(p []byte) (int, error) {
	if f.found == nil {
		return f.rest.Write(p)
	}
	for piece := range bytes.Lines(p) {
		f.line = append(f.line[max(0, len(f.line)-keptOutput):], piece...)
		if !bytes.HasSuffix(piece, []byte("\n")) {
			_, _ = f.rest.Write(piece)
			continue
		}
		if line := handshake.Find(f.line); line != nil && f.found != nil {
			f.found(bytes.Clone(line))
			f.found = nil
		} else {
			_, _ = f.rest.Write(piece)
		}
		f.line = f.line[:0]
	}
	return len(p), nil
}
