package meter

import "time"

// fromTicks converts a counter's reading. Whole seconds come first, since ticks
// times a billion overflows within minutes of the machine's start.
func fromTicks(ticks, perSecond int64) time.Duration {
	seconds, rest := ticks/perSecond, ticks%perSecond
	return time.Duration(seconds)*time.Second + time.Duration(rest*int64(time.Second)/perSecond)
}
