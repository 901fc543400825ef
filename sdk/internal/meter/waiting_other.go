//go:build !linux

package meter

import "time"

// Waiting would count the time for which a thread has no core, which only Linux tells.
type Waiting struct{}

// WatchWaiting returns nil.
func WatchWaiting() *Waiting { return nil }

// Stop says that nothing is known.
func (*Waiting) Stop() (waited time.Duration, known bool) { return 0, false }
