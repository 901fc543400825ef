package schedule

import (
	"sync"
	"time"

	"github.com/entrobench/entrobench/harness/internal/plan"
	"github.com/entrobench/entrobench/harness/internal/resolve"
)

const (
	// A round trip takes about as long as if its batch had batchBytes more, and each file fileBytes more.
	batchBytes, fileBytes = 1 << 20, 8 << 10
	// usualPace, in nanoseconds a byte, stands for a plugin's until one is measured.
	usualPace = 50
)

// work guesses the time left, from the pace of each plugin's round trips and the rule's cost of timing.
type work struct {
	scheduler *Scheduler

	mu sync.Mutex
	// left holds the batches whose size is still to be found, by their first item.
	left map[*plan.Item]*load
	// paces is by plugin, and has all plugins together under nil.
	paces map[*resolve.Plugin]*pace
	// toTime is the rule's guess for the stage in hand, whose last size was found at sized.
	toTime time.Duration
	sized  time.Time
	// guessed and taken are the times of the stages so far. Their ratio corrects the rule's guesses.
	guessed, taken time.Duration

	share    float64
	reported time.Time
}

type load struct {
	plugin  *resolve.Plugin
	files   int
	bytes   int64
	alone   bool
	started time.Time
}

type pace struct {
	bytes int64
	took  time.Duration
}

func newWork(s *Scheduler, batches []plan.Batch) *work {
	w := &work{scheduler: s, left: map[*plan.Item]*load{}, paces: map[*resolve.Plugin]*pace{}, reported: s.Now()}
	for _, b := range batches {
		bytes := b.Bytes() + batchBytes + fileBytes*int64(len(b))
		w.left[b[0]] = &load{plugin: b[0].Plugin, files: len(b), bytes: bytes, alone: s.alone(b)}
	}
	return w
}

// size notes that a batch's size is being found, until done is called.
func (w *work) size(b plan.Batch) (done func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	l := w.left[b[0]]
	l.started = w.scheduler.Now()
	return func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.sized = w.scheduler.Now()
		took := w.sized.Sub(l.started)
		for _, key := range []*resolve.Plugin{l.plugin, nil} {
			if w.paces[key] == nil {
				w.paces[key] = &pace{}
			}
			w.paces[key].bytes += l.bytes
			w.paces[key].took += took
		}
		w.toTime += w.timingCost(l, took)
		delete(w.left, b[0])
	}
}

func (w *work) timingCost(l *load, roundTrip time.Duration) time.Duration {
	if w.scheduler.Rule == nil || l.plugin.Estimator {
		return 0
	}
	return w.scheduler.Rule.cost(l.files, roundTrip)
}

func (w *work) endStage() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.guessed += w.toTime
	w.taken += w.scheduler.Now().Sub(w.sized)
	w.toTime = 0
}

func (w *work) roundTrip(l *load) time.Duration {
	for _, key := range []*resolve.Plugin{l.plugin, nil} {
		if p := w.paces[key]; p != nil {
			return time.Duration(float64(p.took) * float64(l.bytes) / float64(p.bytes))
		}
	}
	return time.Duration(usualPace * l.bytes)
}

// advance returns the share that is done, which never falls, and the time left.
func (w *work) advance() (share float64, left time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	now := w.scheduler.Now()
	correction := float64(w.taken+time.Second) / float64(w.guessed+time.Second)
	corrected := func(d time.Duration) time.Duration { return time.Duration(correction * float64(d)) }
	// Work that is late is taken to need a part of its time again.
	remaining := func(guess, spent time.Duration) time.Duration { return max(guess-spent, spent/8) }

	sizing := false
	for _, l := range w.left {
		roundTrip := w.roundTrip(l)
		left += corrected(w.timingCost(l, roundTrip))
		if !l.started.IsZero() {
			sizing = true
			roundTrip = remaining(roundTrip, now.Sub(l.started))
		} else if !l.alone {
			roundTrip /= time.Duration(w.scheduler.Workers)
		}
		left += roundTrip
	}
	if sizing {
		left += corrected(w.toTime)
	} else if w.toTime > 0 {
		left += remaining(corrected(w.toTime), now.Sub(w.sized))
	}
	step := now.Sub(w.reported)
	w.share += (1 - w.share) * float64(step) / float64(max(step+left, 1))
	w.reported = now
	return w.share, left
}

// report calls Advance each second, until stop is called.
func (w *work) report() (stop func()) {
	ticker, stopped := time.NewTicker(time.Second), make(chan struct{})
	var reporter sync.WaitGroup
	reporter.Go(func() {
		for {
			select {
			case <-ticker.C:
				w.scheduler.Advance(w.advance())
			case <-stopped:
				return
			}
		}
	})
	return func() {
		ticker.Stop()
		close(stopped)
		reporter.Wait()
	}
}
