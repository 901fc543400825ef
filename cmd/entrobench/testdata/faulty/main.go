// Faulty is a coder that copies, and misbehaves on inputs that start with "bad".
package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"time"

	"github.com/entrobench/entrobench/sdk"
)

type faulty struct {
	mode, pids string
	remembered []byte
	calls      int
	held       []byte
}

func (f *faulty) Encode(dst, src []byte) ([]byte, error) {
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
	}
	return append(dst, src...), nil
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

func (f *faulty) Decode(dst, src []byte) ([]byte, error) {
	if string(src) == "!" {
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
			return &faulty{mode: p.Text("mode"), pids: p.Text("pids")}, nil
		},
	})
}
