package instructions

import (
	"errors"
	"fmt"
	"os"
)

//go:generate go run ./gen -out request_amd64.s -stubs request_amd64.go -pkg instructions

// These are client requests of valgrind, from valgrind.h and callgrind.h.
const (
	isRunning            = 0x1001
	dumpCounts           = 0x43540000
	zeroCounts           = dumpCounts + 1
	startInstrumentation = dumpCounts + 4
	stopInstrumentation  = dumpCounts + 5
)

// request does nothing, and returns 0, unless the process runs under valgrind.
func request(code uint64) uint64 { return clientRequest(&[6]uint64{code}) }

type callgrind struct {
	dumps string
	names *names
	calls int
}

// dumped counts the dumps of this process, as callgrind does.
var dumped int

// Callgrind returns the counter of a process that runs under that tool, which writes to dumps.
func Callgrind(dumps string) (Counter, error) {
	if request(isRunning) == 0 {
		return nil, errors.New("this build of the SDK cannot talk to valgrind; that takes amd64, without the tag noasm")
	}
	executable, err := os.Executable()
	if err != nil {
		return nil, err
	}
	request(startInstrumentation)
	return &callgrind{dumps: dumps, names: newNames(executable)}, nil
}

func (*callgrind) Repeats() int { return 2 }

func (c *callgrind) Count(call func()) {
	request(zeroCounts)
	call()
	request(dumpCounts)
	c.calls++
}

// Stop reads the dumps only now, since the process runs several times as fast without instrumentation.
func (c *callgrind) Stop() (counts []Count, _ error) {
	request(stopInstrumentation)
	for range c.calls {
		dumped++
		path := fmt.Sprint(c.dumps, ".", dumped)
		text, err := os.ReadFile(path)
		if err := errors.Join(err, os.Remove(path)); err != nil {
			return nil, err
		}
		count, err := parseDump(string(text), c.names)
		if err != nil {
			return nil, err
		}
		counts = append(counts, count)
	}
	return counts, nil
}
