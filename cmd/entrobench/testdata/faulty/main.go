// Faulty is a coder that copies, and misbehaves on request: in most modes only on
// inputs that start with "bad".
package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/entrobench/entrobench/sdk"
)

// slowStart is several times what a process takes to start on a busy machine.
const slowStart = 300 * time.Millisecond

// stall is longer than a busy machine keeps a process waiting.
const stall = 100 * time.Millisecond

type faulty struct {
	mode, pids string
	remembered []byte
	calls      int
	held       []byte
	// outputs is by input.
	outputs map[string][]byte
	kept    [][]byte
}

func (f *faulty) Encode(dst, src []byte) ([]byte, error) {
	if strings.HasPrefix(f.mode, "trust-") {
		dst = append(dst, "ok"...)
	} else if f.mode == "random" {
		dst = binary.LittleEndian.AppendUint64(dst, rand.Uint64())
	}
	if !bytes.HasPrefix(src, []byte("bad")) {
		return append(dst, src...), nil
	}
	f.calls++
	switch f.mode {
	case "panic":
		panic("out of cheese")
	case "exit":
		fmt.Fprintln(os.Stderr, "giving up")
		os.Exit(7)
	case "error":
		return nil, errors.New("no can do")
	case "skip":
		return nil, sdk.Skip("not my kind")
	case "kill":
		self, _ := os.FindProcess(os.Getpid())
		_ = self.Kill()
		time.Sleep(time.Hour)
	case "hang":
		f.hang()
	case "flood":
		for line := bytes.Repeat([]byte("x"), 1<<20); ; {
			_, _ = os.Stdout.Write(line)
		}
	case "chatty":
		fmt.Println(string(bytes.Repeat([]byte("x"), 1000)))
		time.Sleep(time.Millisecond)
	case "wrong":
		return append(append(dst, src[:len(src)-1]...), '?'), nil
	case "remember":
		f.remembered = bytes.Clone(src)
		return append(dst, '!'), nil
	case "scribble":
		defer clear(src)
	case "stale":
		if f.calls > 1 {
			return append(dst, "stale"...), nil
		}
	case "hold":
		if f.held == nil {
			f.held = bytes.Repeat([]byte{1}, 50e6)
		}
	case "garbage", "leak":
		if f.mode == "garbage" {
			f.kept = nil
		}
		f.kept = append(f.kept, bytes.Repeat([]byte{1}, 1<<20))
		work(time.Millisecond)
	case "slow-first":
		if f.calls == 1 {
			time.Sleep(slowStart)
		}
	case "steady", "background":
		work(200 * time.Microsecond)
	case "stall":
		work(200 * time.Microsecond)
		if f.calls%10 == 0 {
			time.Sleep(stall)
		}
	case "cache":
		if f.outputs[string(src)] == nil {
			work(3 * time.Millisecond)
			f.outputs[string(src)] = bytes.Clone(src)
		}
	case "mute-repeat":
		if f.outputs[string(src)] != nil {
			return dst, nil
		}
		f.outputs[string(src)] = bytes.Clone(src)
	case "mute-in-room":
		if dst != nil {
			return dst, nil
		}
	}
	return append(dst, src...), nil
}

// work keeps the CPU busy.
func work(d time.Duration) {
	for start := time.Now(); time.Since(start) < d; {
	}
}

// hang starts a child that holds the plugin's output open, and tells the test of both.
func (f *faulty) hang() {
	child := exec.Command("sleep", "3600")
	child.Stderr = os.Stderr
	if child.Start() == nil && f.pids != "" {
		_ = os.WriteFile(f.pids+".new", []byte(strconv.Itoa(os.Getpid())+" "+strconv.Itoa(child.Process.Pid)), 0o644)
		_ = os.Rename(f.pids+".new", f.pids)
	}
	time.Sleep(time.Hour)
}

// runAway is a decoder that trusted a damaged stream.
func (f *faulty) runAway() {
	if f.mode == "trust-panic" {
		panic("bad header")
	}
	for held := [][]byte{}; len(held) < 2000; time.Sleep(time.Millisecond) {
		if f.mode == "trust-memory" {
			held = append(held, bytes.Repeat([]byte{1}, 1<<20))
		}
	}
}

func (f *faulty) Decode(dst, src []byte) ([]byte, error) {
	switch {
	case f.mode == "overwrite":
		dst = dst[:0]
	case f.mode == "no-q":
		src = bytes.ReplaceAll(src, []byte("q"), nil)
	case f.mode == "random":
		src = src[min(8, len(src)):]
	case strings.HasPrefix(f.mode, "trust-") && !bytes.HasPrefix(src, []byte("ok")):
		f.runAway()
	case strings.HasPrefix(f.mode, "trust-"):
		src = src[2:]
	}
	if string(src) == "!" && f.mode == "remember" {
		src = f.remembered
	}
	return append(dst, src...), nil
}

func main() {
	fmt.Println("a line before the handshake")
	sdk.Serve(sdk.Encoder{
		Name:     "faulty",
		Params:   []sdk.Param{sdk.Text("mode", "", "how to misbehave"), sdk.Text("pids", "", "file for process ids")},
		MaxInput: 20e6,
		New: func(p sdk.Params) (sdk.Codec, error) {
			switch p.Text("mode") {
			case "slow-new":
				time.Sleep(slowStart)
			case "background":
				go work(time.Hour)
			}
			return &faulty{mode: p.Text("mode"), pids: p.Text("pids"), outputs: map[string][]byte{}}, nil
		},
	})
}
