// Package verify holds the checks that every plugin should pass. The verify
// command runs them on a plugin's processes, and sdktest within a Go test.
package verify

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/entrobench/entrobench/sdk"
)

// A Subject is a plugin with its parameters set.
type Subject struct {
	// Open makes a fresh instance, to be released with done. Its calls return a
	// Fault if they crash, hang or take too much memory. An estimator's Encode
	// gives its figures, and its Decode is not called.
	Open      func() (c sdk.Codec, done func(), err error)
	Estimator bool
	MaxInput  int64
}

// A Fault is worse than an error: the call did not return.
type Fault struct{ Cause error }

func (f *Fault) Error() string { return f.Cause.Error() }

// MemoryLimit is far above what the inputs here need.
const MemoryLimit = 1 << 30

// A Check tests one promise on one input at a time.
type Check struct {
	Name   string
	inputs func(s Subject) ([][]byte, error)
	test   func(s Subject, input []byte) error
	// all, if set, tests the inputs on one instance, to save starting many.
	all    func(s Subject, inputs [][]byte) error
	coders bool // estimators make no such promise
}

// Checks is in the order in which failures are easiest to understand.
var Checks = []Check{
	{Name: "empty", inputs: fixed(empty), test: roundTrip},
	{Name: "tiny", inputs: fixed(tiny), test: roundTrip},
	{Name: "constant", inputs: fixed(constant), test: roundTrip},
	{Name: "random", inputs: fixed(random), test: roundTrip},
	{Name: "boundaries", inputs: fixed(boundaries), test: roundTrip},
	{Name: "large", inputs: fixed(large), test: roundTrip},
	{Name: "determinism", inputs: fixed(assorted), test: deterministic},
	{Name: "reuse", inputs: fixed(assorted), test: reusable},
	{Name: "append", inputs: fixed(assorted), test: appends, coders: true},
	{Name: "damaged", inputs: damagedStreams, test: survives, all: survivesAll, coders: true},
}

// Names lists those of Checks.
func Names() (names []string) {
	for _, c := range Checks {
		names = append(names, c.Name)
	}
	return names
}

func fixed(inputs func() [][]byte) func(Subject) ([][]byte, error) {
	return func(s Subject) ([][]byte, error) {
		return slices.DeleteFunc(inputs(), func(in []byte) bool { return !s.takes(in) }), nil
	}
}

func (s Subject) takes(input []byte) bool { return s.MaxInput == 0 || int64(len(input)) <= s.MaxInput }

type method func(c sdk.Codec, dst, src []byte) ([]byte, error)

// A call is made on a copy of src, which must stay as it is.
type call struct{ dst, src []byte }

// calls makes the calls in order on one fresh instance.
func (s Subject) calls(verb string, code method, calls ...call) (outputs [][]byte, _ error) {
	c, done, err := s.Open()
	if err != nil {
		return nil, err
	}
	defer done()
	var copies [][]byte
	for _, call := range calls {
		// The byte past the end shows a coder that appends to its input.
		src := append(slices.Clone(call.src), 0xA5)
		out, err := code(c, call.dst, src[:len(call.src)])
		if !bytes.Equal(src[:len(call.src)], call.src) || src[len(call.src)] != 0xA5 {
			err = errors.New("changed its input")
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", verb, err)
		}
		outputs, copies = append(outputs, out), append(copies, slices.Clone(out))
	}
	if !slices.EqualFunc(outputs, copies, bytes.Equal) {
		return nil, fmt.Errorf("%s: a later call changed an earlier call's output", verb)
	}
	return outputs, nil
}

func (s Subject) encode(calls ...call) ([][]byte, error) {
	return s.calls("encode", sdk.Codec.Encode, calls...)
}

func (s Subject) decode(calls ...call) ([][]byte, error) {
	outputs, err := s.calls("decode", sdk.Codec.Decode, calls...)
	if skipped(err) {
		err = errors.New("refused to " + err.Error())
	}
	return outputs, err
}

// decodesTo checks the last of the calls.
func (s Subject) decodesTo(want []byte, calls ...call) error {
	if s.Estimator {
		return nil
	}
	outputs, err := s.decode(calls...)
	if err != nil {
		return err
	}
	return same(outputs[len(outputs)-1], want, "decoded wrongly")
}

func same(got, want []byte, problem string) error {
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	if at == max(len(got), len(want)) {
		return nil
	}
	return fmt.Errorf("%s: %d bytes for %d, first differing at offset %d", problem, len(got), len(want), at)
}

func roundTrip(s Subject, input []byte) error {
	streams, err := s.encode(call{src: input})
	if err != nil {
		return err
	}
	return s.decodesTo(input, call{src: streams[0]})
}

func deterministic(s Subject, input []byte) error {
	first, err := s.encode(call{src: input})
	if err != nil {
		return err
	}
	second, err := s.encode(call{src: input})
	if err != nil {
		return err
	}
	return same(second[0], first[0], "two fresh instances gave different output")
}

func reusable(s Subject, input []byte) error {
	other := text(300)
	if !s.takes(other) {
		other = other[:s.MaxInput]
	}
	streams, err := s.encode(call{src: input}, call{src: other}, call{src: input})
	if err == nil {
		err = same(streams[2], streams[0], "a used instance gave other output than a fresh one")
	}
	if err != nil {
		return err
	}
	return s.decodesTo(input, call{src: streams[0]}, call{src: streams[1]}, call{src: streams[2]})
}

// appends gives dst a prefix, first with no room after it and then with room that holds junk.
func appends(s Subject, input []byte) error {
	const prefix = "\xff\x00 before \xff"
	for _, room := range []int{0, 2*len(input) + 1000} {
		dst := func() []byte {
			return append([]byte(prefix), bytes.Repeat([]byte{0xA5}, room)...)[: len(prefix) : len(prefix)+room]
		}
		streams, err := s.encode(call{dst(), input})
		if err != nil {
			return err
		}
		stream, kept := bytes.CutPrefix(streams[0], []byte(prefix))
		if !kept {
			return errors.New("encode: did not keep what dst held")
		}
		if err := s.decodesTo(append([]byte(prefix), input...), call{dst(), stream}); err != nil {
			return fmt.Errorf("with bytes in dst: %w", err)
		}
	}
	return nil
}

func survives(s Subject, stream []byte) error { return survivesAll(s, [][]byte{stream}) }

// survivesAll allows errors and wrong bytes.
func survivesAll(s Subject, streams [][]byte) error {
	c, done, err := s.Open()
	if err != nil {
		return err
	}
	defer done()
	for _, stream := range streams {
		_, err := c.Decode(nil, slices.Clip(slices.Clone(stream)))
		if _, fault := errors.AsType[*Fault](err); fault {
			return &streamError{stream, fmt.Errorf("decode: %w", err)}
		}
	}
	return nil
}

// A streamError says which of many streams a decoder did not survive.
type streamError struct {
	stream []byte
	error
}

// Timeout is the limit for a call on this many bytes.
func Timeout(bytes int) time.Duration {
	return 10*time.Second + time.Duration(bytes)*200*time.Microsecond
}
