package sdktest

import (
	"fmt"
	"os"
	"runtime/debug"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/verify"
)

// A watcher makes faults of panics, hangs and runaway memory. It cannot end a
// call, so after one that is still running it makes no more.
type watcher struct {
	stuck bool
}

type watched struct {
	*watcher
	codec sdk.Codec
}

func (w *watcher) opener(e sdk.Encoder, p sdk.Params) func() (sdk.Codec, func(), error) {
	return func() (sdk.Codec, func(), error) {
		if w.stuck {
			return nil, nil, verify.ErrStopped
		}
		c, err := e.New(p)
		return watched{w, c}, func() {}, err
	}
}

func (w watched) Encode(dst, src []byte) ([]byte, error) { return w.call(sdk.Codec.Encode, dst, src) }
func (w watched) Decode(dst, src []byte) ([]byte, error) { return w.call(sdk.Codec.Decode, dst, src) }

func (w watched) call(code func(sdk.Codec, []byte, []byte) ([]byte, error), dst, src []byte) ([]byte, error) {
	var out []byte
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			if cause := recover(); cause != nil {
				err = &verify.Fault{Cause: fmt.Errorf("panic: %v\n%s", cause, debug.Stack())}
			}
			done <- err
		}()
		out, err = code(w.codec, dst, src)
	}()
	limit := verify.Timeout(len(src))
	timeout, poll := time.After(limit), time.NewTicker(20*time.Millisecond)
	defer poll.Stop()
	for before := uint64(0); ; {
		var cause error
		select {
		case err := <-done:
			return out, err
		case <-timeout:
			cause = fmt.Errorf("timed out after %v", limit)
		case <-poll.C:
			if now := resident(); before == 0 {
				before = now
			} else if now > before+verify.MemoryLimit {
				cause = fmt.Errorf("took over %d MiB of memory", verify.MemoryLimit>>20)
			}
		}
		if w.stuck = cause != nil; w.stuck {
			return nil, &verify.Fault{Cause: cause}
		}
	}
}

// resident is 0 where the system will not tell.
func resident() uint64 {
	memory, err := (&process.Process{Pid: int32(os.Getpid())}).MemoryInfo()
	if err != nil {
		return 0
	}
	return memory.RSS
}
