package verify

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/entrobench/entrobench/sdk"
)

// shrinkTime bounds the search for a smaller input.
const shrinkTime = 10 * time.Second

// A Result is how one check went.
type Result struct {
	// Passed counts inputs. Skipped is the plugin's reason, if it skipped any.
	Passed  int
	Skipped error
	// Coded counts those of Passed that made the plugin do its work: an empty input or a damaged stream may not.
	Coded int
	// Err is the first failure, and Input the smallest input found to fail. It is
	// nil if the check's inputs could not be made.
	Err   error
	Input []byte
}

// Untested returns the plugin's reason if it skipped all that would have made it do its work.
func Untested(results []Result) (reason error) {
	for _, r := range results {
		if r.Coded > 0 {
			return nil
		}
		if r.Skipped != nil {
			reason = r.Skipped
		}
	}
	return reason
}

func skipped(err error) bool {
	_, ok := errors.AsType[*sdk.SkipError](err)
	return ok
}

// Applies reports whether the subject makes the check's promise.
func (c Check) Applies(s Subject) bool { return !c.coders || !s.Estimator }

// Run runs the check on these inputs, or on its own if there are none.
func (c Check) Run(s Subject, inputs ...[]byte) (r Result) {
	if len(inputs) == 0 {
		if inputs, r.Err = c.inputs(s); r.Err != nil {
			return r
		}
	}
	if c.all != nil {
		err := c.all(s, inputs)
		if failed, ok := errors.AsType[*streamError](err); ok {
			r.Input, r.Err = c.shrink(s, append([]byte{}, failed.stream...), err)
			return r
		} else if err == nil {
			return Result{Passed: len(inputs)}
		}
	}
	for _, input := range inputs {
		switch err := c.test(s, input); {
		case err == nil:
			r.Passed++
			if len(input) > 0 && c.all == nil {
				r.Coded++
			}
		case skipped(err):
			r.Skipped, _ = errors.AsType[*sdk.SkipError](err)
		default:
			r.Input, r.Err = c.shrink(s, append([]byte{}, input...), err)
			return r
		}
	}
	return r
}

// shrink cuts out ever smaller pieces for as long as the input still fails.
func (c Check) shrink(s Subject, input []byte, cause error) ([]byte, error) {
	deadline := time.Now().Add(shrinkTime)
	for piece := (len(input) + 1) / 2; piece > 0; piece /= 2 {
		// A failure that needs a certain length would resist each of many pieces.
		for end, misses := len(input), 0; end >= piece && misses < 32 && time.Now().Before(deadline); end -= piece {
			smaller := append(slices.Clone(input[:end-piece]), input[end:]...)
			if err := c.test(s, smaller); err != nil && !skipped(err) && !errors.Is(err, ErrStopped) {
				input, cause = smaller, err
			} else {
				misses++
			}
		}
	}
	return input, cause
}

// ErrStopped is returned by a Subject that can make no more calls.
var ErrStopped = errors.New("stopped")

// Save writes a failing input into dir, named after the check, and returns its path.
func (c Check) Save(dir string, input []byte) (string, error) {
	path := filepath.Join(dir, fmt.Sprintf("%s-%.4x", c.Name, sha256.Sum256(input)))
	return path, errors.Join(os.MkdirAll(dir, 0o755), os.WriteFile(path, input, 0o644))
}
