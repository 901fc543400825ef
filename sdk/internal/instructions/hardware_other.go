//go:build !linux

package instructions

import "errors"

// Hardware returns the CPU's own counter, which only Linux offers.
func Hardware() (Counter, error) { return nil, errors.ErrUnsupported }
