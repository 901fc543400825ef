package process

import (
	"bytes"
	"path"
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
	if o.tail = append(o.tail, p...); len(o.tail) > 2*keptOutput {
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

var (
	goCrash = regexp.MustCompile(`(?m)(?:panic|fatal error): .*$`)
	goFrame = regexp.MustCompile(`(?m)^(\S.*)\n\t(.+\.go:\d+)`)
)

// crash returns the first line of a Go crash report and where it happened.
func (o *output) crash() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	at := goCrash.FindIndex(o.tail)
	if at == nil {
		return ""
	}
	message := shorten(o.tail[at[0]:at[1]])
	for _, frame := range goFrame.FindAllSubmatch(o.tail[at[1]:], -1) {
		if !bytes.HasPrefix(frame[1], []byte("runtime.")) && !bytes.HasPrefix(frame[1], []byte("panic(")) {
			return message + " (at " + path.Base(string(frame[2])) + ")"
		}
	}
	return message
}

// lastWords returns the last few lines as one.
func (o *output) lastWords() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	lines := bytes.Split(bytes.TrimSpace(o.tail), []byte("\n"))
	var parts []string
	for _, line := range lines[max(0, len(lines)-3):] {
		parts = append(parts, shorten(bytes.TrimSpace(line)))
	}
	return strings.Join(parts, " | ")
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
