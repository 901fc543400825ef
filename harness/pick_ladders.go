package harness

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/harness/internal/measure"
	"github.com/entrobench/entrobench/harness/internal/plan"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/harness/internal/search"
	"github.com/entrobench/entrobench/results"
)

// A ladder is settings that differ only in their level, from the fastest to encode to the slowest.
type ladder struct {
	// rungs holds those that are still to be tried.
	rungs []*resolve.Plugin
	// last is the latest that was tried, or nil.
	last *candidate
	// busy says that a rung is being tried.
	busy bool
}

// ladders returns the user's plugins, or else each family with the filters, windows and dictionaries that may help.
func (p *picker) ladders(ctx context.Context, given []*resolve.Plugin) (ladders []*ladder, err error) {
	plugins := given
	if given == nil {
		if plugins, err = p.families(ctx); err != nil {
			return nil, err
		}
	}
	hurried, cancel := context.WithDeadline(ctx, p.within(trainingShare))
	defer cancel()
	// A plugin that has no dictionary by then says so when it is tried.
	pairs, _ := p.train(hurried, plan.Pairs(plan.Sweep(plugins, []results.Workload{p.workload}), []*dataset.File{p.taste}))
	var first []*ladder
	var previous *resolve.Plugin
	for _, pair := range pairs {
		if given == nil && slices.Contains(configs.FirstTried[pair.Plugin.Name], pair.Plugin.Params["level"]) {
			first = append(first, &ladder{rungs: []*resolve.Plugin{pair.Plugin}})
			continue
		}
		if !follows(pair.Plugin, previous, given != nil) {
			ladders = append(ladders, &ladder{})
		}
		l := ladders[len(ladders)-1]
		l.rungs, previous = append(l.rungs, pair.Plugin), pair.Plugin
	}
	return append(first, ladders...), ctx.Err()
}

// follows reports whether a setting is the rung above another. Of a user's settings that is not known, so each is tried.
func follows(setting, previous *resolve.Plugin, given bool) bool {
	if given || previous == nil || setting.Name != previous.Name {
		return false
	}
	params := maps.Clone(setting.Params)
	params["level"] = previous.Params["level"]
	return maps.Equal(params, previous.Params)
}

func (p *picker) families(ctx context.Context) (all []*resolve.Plugin, _ error) {
	const usualWindow, farWindow, leastGain = 4 << 20, 128 << 20, 0.01
	if err := p.findFilters(ctx); err != nil {
		return nil, err
	}
	farHelps := p.bench.Reach.Gain(p.taste.Pieces, farWindow) < (1-leastGain)*p.bench.Reach.Gain(p.taste.Pieces, usualWindow)
	var missing []string
	for _, family := range configs.Families {
		variants := []configs.Usual{family.Usual}
		if farHelps && family.Far != "" {
			variants = append(variants, configs.Usual{Spec: family.Far})
		}
		for _, variant := range slices.Clone(variants) {
			for _, chain := range p.filters {
				variants = append(variants, withArgument(variant, "filter="+chain))
			}
		}
		if p.dictionaries.records[p.name] != nil && family.Primed != "" {
			variants = append(variants, configs.Usual{Spec: family.Primed})
		}
		for i, variant := range variants {
			plugins, err := p.usual(ctx, variant)
			if err != nil {
				return nil, err
			}
			if name, _, _ := strings.Cut(variant.Spec, ":"); i == 0 && (plugins == nil || plugins[0].Name != name) {
				missing = append(missing, name)
			}
			all = append(all, plugins...)
		}
	}
	if missing != nil {
		p.Progress.Note("not tried, or tried as a Go port, since the library is not installed: " + strings.Join(missing, ", "))
	}
	return all, nil
}

// A screening tries the rungs of all ladders on one sample.
type screening struct {
	*picker
	sample *dataset.File

	// changed guards what follows, and tells idle workers that a ladder may be free.
	changed *sync.Cond
	ladders []*ladder
	tried   []*candidate
	faults  []string
}

// screen climbs each ladder until its rungs are hopeless, and returns the settings that it has tried.
func (p *picker) screen(ctx context.Context, ladders []*ladder) (_ []*candidate, err error) {
	// A floor keeps slow settings out, which leaves time for more data.
	const secondsAtFloor, mostTastes = 0.04, 6
	s := &screening{picker: p, sample: p.taste, ladders: ladders, changed: sync.NewCond(&sync.Mutex{})}
	if bytes := p.sized(int64(min(secondsAtFloor*1e6*p.needs.MinEncode, mostTastes*tasteBytes))); bytes > 2*p.taste.Bytes {
		if s.sample, err = p.sample(ctx, bytes); err != nil {
			return nil, err
		}
	}
	p.Progress.Status("screening settings")
	hurried, cancel := context.WithDeadline(ctx, p.within(screeningShare))
	defer cancel()
	var workers sync.WaitGroup
	for range p.workers() {
		workers.Go(func() { s.work(hurried) })
	}
	workers.Wait()
	p.search.Tried = len(s.tried)
	for _, l := range ladders {
		for _, rung := range l.rungs {
			p.search.Untried = append(p.search.Untried, rung.Label)
		}
	}
	p.search.Caveats = append(p.search.Caveats, s.faults...)
	if len(s.tried) == 0 && ctx.Err() == nil {
		return nil, errors.Join(errors.New("no setting could be tried within the budget"), results.Listed("left out", s.faults))
	}
	return s.tried, ctx.Err()
}

func (s *screening) work(ctx context.Context) {
	s.changed.L.Lock()
	defer s.changed.L.Unlock()
	for ctx.Err() == nil && slices.ContainsFunc(s.ladders, func(l *ladder) bool { return len(l.rungs) > 0 }) {
		l := s.next()
		if l == nil {
			s.changed.Wait()
			continue
		}
		l.busy = true
		s.changed.L.Unlock()
		trial, err := s.bench.Try(ctx, plan.Pair{Plugin: l.rungs[0], File: s.sample}, s.depth())
		s.changed.L.Lock()
		l.busy = false
		if err == nil || ctx.Err() == nil {
			s.climb(l, trial, err)
		}
		s.changed.Broadcast()
	}
}

// next returns the free ladder whose latest rung was quickest, so that a lack of time costs only the slowest settings.
func (s *screening) next() (quickest *ladder) {
	pass := func(l *ladder) time.Duration {
		if l.last == nil {
			return 0
		}
		return l.last.trial.Pass
	}
	for _, l := range s.ladders {
		if !l.busy && len(l.rungs) > 0 && (quickest == nil || pass(l) < pass(quickest)) {
			quickest = l
		}
	}
	return quickest
}

// climb takes the outcome of a ladder's lowest rung.
func (s *screening) climb(l *ladder, trial measure.Trial, err error) {
	c := &candidate{Plugin: l.rungs[0], trial: trial}
	if err != nil {
		s.faults = append(s.faults, fmt.Sprintf("%s was left out: %s", c.Label, explain(err)))
		l.rungs = nil
		return
	}
	if s.sample == s.taste {
		c.tasteBytes = trial.StreamBytes
	}
	l.rungs, l.last = l.rungs[1:], c
	s.tried = append(s.tried, c)
	if len(s.suite.Plugins) > 0 {
		return // each of a user's settings is tried
	}
	for _, other := range s.ladders {
		if other.busy || len(other.rungs) == 0 {
			continue
		}
		// A dictionary can make a level several times as fast, or as slow.
		alike := areSiblings(other.rungs[0], c.Plugin) && other.rungs[0].Dictionary == c.Dictionary
		if alike && search.FarTooSlow(s.needs, trial.Profile) || other.last != nil && s.isHopeless(other.last) {
			other.rungs = nil
		}
	}
}

// areSiblings reports whether two settings are one level of one coder, with other filters, windows or dictionaries.
func areSiblings(a, b *resolve.Plugin) bool {
	return a.Name == b.Name && a.Params["level"] == b.Params["level"]
}

func (s *screening) isHopeless(c *candidate) bool {
	outdoes := func(o *candidate) bool {
		return areSiblings(o.Plugin, c.Plugin) && search.Outdone(s.needs, c.trial.Profile, o.trial.Profile)
	}
	return slices.ContainsFunc(s.tried, outdoes) || search.Hopeless(s.needs, c.trial.Profile, profiles(s.tried))
}
