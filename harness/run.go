package harness

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/wire"
)

const (
	// A stage is the jobs that take turns, so that drift cannot pick a winner.
	// It holds all plugins on a file, and more files until it has stageJobs. It
	// is cut at stageBytes of input, which bounds the streams on disk and what a kill costs.
	stageJobs  = 12
	stageBytes = 512 << 20

	// usualSamples is a little over the six that an interval needs.
	usualSamples = 8
	// A slow job gets fewer: those that fit in this many times Suite.Time.
	slowAllowance = 20
	// onePass is the time from which one sample has to do.
	onePass = 5 * time.Second

	// bytesPerInputByte guesses a plugin's memory, to keep large jobs from running at once.
	bytesPerInputByte = 16
)

// Run measures the pairs and gives each cell to emit, one at a time, when it is
// done. If ctx ends, cells with a verified size are given as they stand.
func (h *Host) Run(ctx context.Context, pairs []Pair, emit func(*results.Cell) error) error {
	jobs := h.batch(pairs)
	if h.Suite.SizeOnly {
		_, err := h.sizeAll(ctx, jobs, emit)
		return err
	}
	for len(jobs) > 0 {
		n := stageLength(jobs)
		timed, err := h.sizeAll(ctx, jobs[:n], emit)
		if err == nil {
			timed, err = h.timeAll(ctx, timed, emit)
		}
		if err != nil {
			if ctx.Err() != nil {
				err = cmp.Or(keepInterrupted(timed, emit), err)
			}
			return err
		}
		jobs = jobs[n:]
	}
	return nil
}

func stageLength(jobs []*job) int {
	bytes := jobs[0].bytes()
	for n := 1; n < len(jobs); n++ {
		bytes += jobs[n].bytes()
		if bytes > stageBytes || n >= stageJobs && jobs[n].tasks[0].file != jobs[n-1].tasks[0].file {
			return n
		}
	}
	return len(jobs)
}

func keepInterrupted(jobs []*job, emit func(*results.Cell) error) error {
	for _, j := range jobs {
		for _, t := range j.tasks {
			t.Interrupted, t.Notes = true, append(t.Notes, "the run was interrupted while this was being timed")
			if err := t.finish(emit); err != nil {
				return err
			}
		}
	}
	return nil
}

// sizeAll does the untimed work on all cores, and returns what is left to time.
func (h *Host) sizeAll(ctx context.Context, jobs []*job, emit func(*results.Cell) error) ([]*job, error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, runtime.GOMAXPROCS(0)/h.Suite.Threads))
	capacity := int64(max(usableMemory(h.Machine)/2, 1))
	memory := semaphore.NewWeighted(capacity)
	var mu sync.Mutex
	timed := make([]*job, len(jobs))
	for i, j := range jobs {
		group.Go(func() error {
			need := min(bytesPerInputByte*j.bytes(), capacity)
			if err := memory.Acquire(ctx, need); err != nil {
				return err
			}
			defer memory.Release(need)
			h.progress.Status(j.String())
			if err := h.size(ctx, j); err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			left := &job{plugin: j.plugin}
			for _, t := range j.tasks {
				if t.Status == results.OK && t.Kind == results.Coded && t.File.Bytes > 0 && !h.Suite.SizeOnly {
					left.tasks, timed[i] = append(left.tasks, t), left
				} else if err := t.finish(emit); err != nil {
					return err
				}
			}
			return nil
		})
	}
	err := group.Wait()
	return slices.DeleteFunc(timed, func(j *job) bool { return j == nil }), err
}

func (j *job) String() string {
	text := j.plugin.Label + " on " + j.tasks[0].File.Name
	if len(j.tasks) > 1 {
		text += fmt.Sprintf(" and %d more", len(j.tasks)-1)
	}
	return text
}

// timeAll lets the jobs take turns until each has its samples. After an error
// it returns those that are unfinished.
func (h *Host) timeAll(ctx context.Context, queue []*job, emit func(*results.Cell) error) ([]*job, error) {
	for len(queue) > 0 {
		j := queue[0]
		h.progress.Status(j.String())
		done, err := h.turn(ctx, j)
		if ctx.Err() != nil {
			return queue, ctx.Err()
		}
		switch queue = queue[1:]; {
		case err != nil && len(j.tasks) > 1:
			queue = append(queue, j.alone()...)
			continue
		case err != nil:
			j.tasks[0].end(err)
		case !done:
			queue = append(queue, j)
			continue
		}
		for _, t := range j.tasks {
			if err := t.finish(emit); err != nil {
				return nil, err
			}
		}
	}
	return nil, nil
}

// turn takes a sample in each direction that needs one.
func (h *Host) turn(ctx context.Context, j *job) (done bool, err error) {
	done = true
	for _, d := range directions {
		taken := len(*j.tasks[0].samples(d))
		if taken > 0 && taken >= j.wanted[d] {
			continue
		}
		if err := h.sample(ctx, j, d); err != nil {
			return false, err
		}
		done = done && taken+1 >= j.wanted[d]
	}
	return done, nil
}

func (h *Host) sample(ctx context.Context, j *job, d wire.Direction) error {
	t, err := h.startTimer(ctx, j, j.plugin.exe, d, h.launcher.PickCPU())
	if err != nil {
		return err
	}
	defer t.proc.Close()
	if j.wanted[d] == 0 {
		j.wanted[d] = h.samplesFor(t.coldPass())
	}
	for _, task := range j.tasks {
		task.Warm = j.bytes() <= smallFile && len(j.tasks) == 1 && (task.Block == 0 || task.Block >= task.File.Bytes)
	}
	// A batch gets the time of two cells: more would only repeat the same passes.
	length := h.Suite.Time * time.Duration(min(len(j.tasks), 2)) / time.Duration(len(directions)*j.wanted[d])
	if !j.coldServes[d] && t.coldPass() < longPass {
		if err := t.slice(ctx, length, 1); err != nil {
			return err
		}
		j.coldServes[d] = t.coldServes()
		if t.fromCache(ctx) {
			j.coldServes[d], t.slices = true, nil
		}
	}
	return t.finish(ctx)
}

func (h *Host) samplesFor(pass time.Duration) int {
	switch {
	case h.Suite.Samples > 0:
		return h.Suite.Samples
	case pass >= onePass:
		return 1
	}
	// Each sample costs a cold pass and a warm one.
	return min(max(int(slowAllowance*h.Suite.Time/(2*pass+1)), 3), usualSamples)
}
