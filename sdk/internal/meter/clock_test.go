package meter

import (
	"testing"
	"time"
)

func TestTicksOfAYearKeepTheirLastDigit(t *testing.T) {
	const perSecond, year = 10_000_000, 365 * 24 * time.Hour
	if got := fromTicks(int64(year/time.Second)*perSecond+3, perSecond); got != year+300*time.Nanosecond {
		t.Error(got)
	}
}

func TestClockIsFine(t *testing.T) {
	step := time.Hour
	for range 1000 {
		before, after := Now(), Now()
		for after == before {
			after = Now()
		}
		step = min(step, after-before)
	}
	if step > 100*time.Microsecond {
		t.Errorf("the clock steps by %v", step)
	}
}
