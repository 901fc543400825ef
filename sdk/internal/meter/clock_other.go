//go:build !windows

package meter

import "time"

var epoch = time.Now()

// Now reads the finest monotonic clock. Only differences between readings mean anything.
func Now() time.Duration { return time.Since(epoch) }
