package process

import (
	"context"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// A child is go-plugin's runner.Runner. The stock one kills a single process,
// and waits for pipes that a grandchild may hold for ever.
type child struct {
	cmd         *exec.Cmd
	cpu         CPU
	guard       *guard
	memoryLimit int64
	overLimit   atomic.Bool
	// paused says that it is stopped, and unseen that it has run since its memory was last read.
	paused, unseen atomic.Bool

	output    output
	handshake *io.PipeReader
	exited    chan struct{}

	mu    sync.Mutex
	group *group // nil before the start and after the end
}

func (c *child) Start(context.Context) error {
	var announce *io.PipeWriter
	c.handshake, announce = io.Pipe()
	c.output.onFlood = c.kill
	c.cmd.Stderr = &c.output
	c.cmd.Stdout = &handshakeFilter{rest: &c.output, found: func(line []byte) { _, _ = announce.Write(line) }}
	c.cmd.WaitDelay = 100 * time.Millisecond

	c.mu.Lock()
	defer c.mu.Unlock()
	group, err := c.guard.start(c.cmd, c.cpu)
	if err != nil {
		return err
	}
	c.group, c.exited = group, make(chan struct{})
	if c.memoryLimit > 0 {
		go c.limitMemory(c.memoryLimit)
	}
	go func() {
		_ = c.cmd.Wait() // ProcessState tells how it ended
		c.mu.Lock()
		group.kill()
		group.release()
		c.group = nil
		c.mu.Unlock()
		_ = announce.Close()
		close(c.exited)
	}()
	return nil
}

func (c *child) kill() { c.signal((*group).kill) }

// signal acts on the child and all that it started, unless they have ended.
func (c *child) signal(act func(*group)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.group != nil {
		act(c.group)
	}
}

func (c *child) Kill(context.Context) error { c.kill(); return nil }
func (c *child) Wait(context.Context) error { <-c.exited; return nil }

func (c *child) ID() string {
	if c.exited == nil {
		return ""
	}
	return strconv.Itoa(c.cmd.Process.Pid)
}

func (c *child) Name() string                  { return c.cmd.Path }
func (c *child) Stdout() io.ReadCloser         { return c.handshake }
func (*child) Stderr() io.ReadCloser           { return io.NopCloser(strings.NewReader("")) }
func (*child) Diagnose(context.Context) string { return "" }

func (*child) PluginToHost(network, address string) (string, string, error) {
	return network, address, nil
}

func (*child) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}
