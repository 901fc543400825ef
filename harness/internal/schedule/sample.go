package schedule

import (
	"context"
	"time"

	"github.com/entrobench/entrobench/harness/internal/measure"
	"github.com/entrobench/entrobench/results"
)

// For slow calls, warming up doubles the cost. From slowPass on, the cold pass is
// the sample once a warm one has proved no faster; from longPass on, always.
const (
	slowPass = time.Second
	longPass = 10 * time.Second
	// noFaster is the share of a cold pass that a warm one must reach to count as no faster.
	noFaster = 0.97
)

// A group is the jobs whose n-th samples are taken together.
type group struct {
	jobs []*measure.Job
	// spent is the time that its samples have taken.
	spent       time.Duration
	byDirection [len(results.Directions)]progress
}

// progress is how far a group has come in one direction.
type progress struct {
	settled bool
	// firstCold is the cold pass of the first sample.
	firstCold time.Duration
	// coldOnly says that cold passes are the samples: warm ones proved no faster, or came from a cache.
	coldOnly bool
	// probed holds the jobs that have been tested for a cache.
	probed map[*measure.Job]bool
}

func newGroup(jobs ...*measure.Job) *group {
	g := &group{jobs: jobs}
	for d := range g.byDirection {
		g.byDirection[d].probed = map[*measure.Job]bool{}
	}
	return g
}

func (g *group) settled() bool {
	return g.byDirection[results.Encode].settled && g.byDirection[results.Decode].settled
}

// samples counts those that each job has in a direction.
func (g *group) samples(d results.Direction) int { return len(g.jobs[0].Cells()[0].Samples(d)) }

// turns is how each process of a group is timed: in count slices, each of at least that length and that many passes.
type turns struct {
	count  int
	length time.Duration
	passes int
}

// A fault is a job's failure under the clock.
type fault struct {
	job *measure.Job
	err error
}

func (s *Scheduler) sampleBothWays(ctx context.Context, g *group) *fault {
	start := s.Now()
	for _, d := range results.Directions {
		if g.byDirection[d].settled {
			continue
		}
		if f := s.sample(ctx, g, d); f != nil {
			return f
		}
	}
	g.spent += s.Now().Sub(start)
	for _, d := range results.Directions {
		p := &g.byDirection[d]
		p.settled = p.settled || s.Rule.enough(g, d)
	}
	return nil
}

// A runner is a job's process for one sample.
type runner struct {
	measure.Timer
	job *measure.Job
	// warmPass is the fastest pass of its first slice, or 0 if it has had none.
	warmPass time.Duration
}

// takeTurn lets a process run only for its own work. Otherwise what it does in
// the background would slow the others, and so pass for an improvement.
func (r *runner) takeTurn(work func() error) *fault {
	r.Resume()
	defer r.Pause()
	if err := work(); err != nil {
		return &fault{r.job, err}
	}
	return nil
}

// sample times a fresh process of each job on one core, in alternating slices.
// The order ABBA would favour B, whose second slice finds the branch predictor
// still trained. Chance says which job starts, so that equal code gives
// differences that are symmetric about 0.
func (s *Scheduler) sample(ctx context.Context, g *group, d results.Direction) *fault {
	cpu := s.Sampler.PickCPU()
	var runners []*runner
	for _, i := range s.Rand.Perm(len(g.jobs)) {
		timer, err := s.Sampler.StartTimer(ctx, g.jobs[i], d, cpu)
		if err != nil {
			return &fault{g.jobs[i], err}
		}
		defer timer.Close()
		timer.Pause()
		runners = append(runners, &runner{Timer: timer, job: g.jobs[i]})
	}
	if f := alternate(ctx, runners, s.planTurns(g, d, runners)); f != nil {
		return f
	}
	p := &g.byDirection[d]
	cached := s.findCache(ctx, p, d, runners)
	p.coldOnly = p.coldOnly || cached || warmIsNoFaster(runners)
	for _, r := range runners {
		if f := r.takeTurn(func() error { return r.Finish(ctx, cached) }); f != nil {
			return f
		}
	}
	return nil
}

func (s *Scheduler) planTurns(g *group, d results.Direction, runners []*runner) turns {
	cold := runners[0].ColdPass()
	for _, r := range runners {
		cold = min(cold, r.ColdPass())
	}
	p := &g.byDirection[d]
	if g.samples(d) == 0 {
		p.firstCold = cold
	}
	if p.coldOnly || cold >= longPass {
		return turns{}
	}
	return s.Rule.turns(g, d, cold)
}

func alternate(ctx context.Context, runners []*runner, t turns) *fault {
	for turn := range t.count {
		for _, r := range runners {
			f := r.takeTurn(func() error {
				fastest, err := r.Slice(ctx, t.length, t.passes)
				if turn == 0 {
					r.warmPass = max(fastest, time.Nanosecond)
				}
				return err
			})
			if f != nil {
				return f
			}
		}
	}
	return nil
}

// findCache tests each job once, the first time that its warm passes are suspiciously fast.
func (s *Scheduler) findCache(ctx context.Context, p *progress, d results.Direction, runners []*runner) (found bool) {
	for _, r := range runners {
		if r.warmPass == 0 || p.probed[r.job] {
			continue
		}
		gain := float64(r.ColdPass()) / float64(r.warmPass)
		if gain >= measure.CacheGain {
			p.probed[r.job] = true
			found = s.Sampler.Caches(ctx, r.job, d, gain) || found
		}
	}
	return found
}

// warmIsNoFaster reports whether all the jobs are slow, and gained nothing from warming up.
func warmIsNoFaster(runners []*runner) bool {
	for _, r := range runners {
		if r.ColdPass() < slowPass || float64(r.warmPass) < noFaster*float64(r.ColdPass()) {
			return false
		}
	}
	return true
}
