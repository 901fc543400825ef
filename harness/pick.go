package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/harness/internal/measure"
	"github.com/entrobench/entrobench/harness/internal/plan"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/harness/internal/schedule"
	"github.com/entrobench/entrobench/harness/internal/search"
	"github.com/entrobench/entrobench/harness/internal/survey"
	"github.com/entrobench/entrobench/results"
)

const (
	// UsualBudget is the time for a pick, unless PickOptions gives one.
	UsualBudget = 30 * time.Second
	minBudget   = 2 * time.Second
)

// PickOptions are the options of Pick. If the suite names plugins, they are the only candidates.
type PickOptions struct {
	Options
	// Without Needs, there is a fast, a balanced and a small choice.
	Needs  results.Needs
	Budget time.Duration
}

// Each step takes at most this share of the time that is left.
const (
	listingShare   = 0.3
	reachShare     = 0.2
	trainingShare  = 0.25
	screeningShare = 0.45
	heatShare      = 0.35
	strongShare    = 0.2
	// The final is planned to take finalShare, and ends by lastShare.
	finalShare, lastShare = 0.7, 0.93
)

// These say how rough the figures of the screening and of the heat are, and how many settings each passes on for a goal.
var screeningDoubt, heatDoubt = search.Doubt{Size: 0.025, Speed: 0.35}, search.Doubt{Size: 0.01, Speed: 0.2}

const heatPlaces, finalPlaces = 12, 5

// A picker is one search.
type picker struct {
	*session
	needs    results.Needs
	workload results.Workload
	end      time.Time
	// scale is the budget over the usual one, by which the samples grow or shrink.
	scale  float64
	search *results.Search
	// pool is what samples are drawn from, and name what they are called.
	pool []*dataset.File
	name string
	// recordBytes is the mean size of a record, or 0 if files are coded whole.
	recordBytes int64
	// taste is the smallest sample.
	taste *dataset.File
	// filters holds the chains that help, best first.
	filters []string
	// longPieces gives samples fewer pieces and longer ones, for a filter that shuffles.
	longPieces bool
}

// Pick finds the compressor and the setting that best meet the needs on all of the suite's data, within the budget.
//
// It screens every setting on a small sample, tries those that may win on a larger one, and measures the
// finalists as Run does. It returns their run, whose Pick method gives the answer.
func Pick(ctx context.Context, o PickOptions) (run *results.Run, err error) {
	budget := cmp.Or(o.Budget, UsualBudget)
	end := time.Now().Add(budget - budget/50) // the rest is for cleaning up, and for the output
	if err := o.validate(budget); err != nil {
		return nil, err
	}
	overruled := o.Suite.Subset > 0 || o.Suite.SizeOnly || !slices.Equal(o.Suite.Symbols, []string{"byte"})
	o.Suite.Column, o.Suite.Precision, o.Suite.Decimal = nil, "", ""
	o.Suite.Subset, o.Suite.SizeOnly, o.Suite.Symbols = 0, false, []string{"byte"} // o is a copy
	err = withSession(ctx, o.Options, encoderFirst, func(s *session) error {
		if overruled {
			s.Progress.Note("pick draws and times samples of its own, so the settings subset, size-only and symbols do not apply")
		}
		workloads := plan.Workloads(s.suite)
		if len(workloads) > 1 {
			return errors.New("pick takes one --block and one --threads; run compares several")
		}
		p := &picker{
			session:  s,
			needs:    o.Needs,
			workload: workloads[0],
			end:      end,
			scale:    float64(budget) / float64(UsualBudget),
			search:   &results.Search{Budget: budget.Seconds(), Typed: map[string]string{}, SavedIn: o.SaveDictionaries},
		}
		s.bench.Reach = &survey.Reach{}
		run, err = p.pick(ctx)
		return err
	})
	return run, err
}

func (o PickOptions) validate(budget time.Duration) error {
	switch {
	case len(o.Suite.Data) == 0:
		return errors.New("pick needs the data to choose for")
	case budget < minBudget || budget > 24*time.Hour:
		return fmt.Errorf("--budget is out of range (%v to 24h)", minBudget)
	case o.Store.Resume:
		return errors.New("a pick cannot be resumed")
	}
	return o.Needs.Validate()
}

// within returns the moment by which that share of the time left is used.
func (p *picker) within(share float64) time.Time {
	return time.Now().Add(time.Duration(share * float64(time.Until(p.end))))
}

func (p *picker) pick(ctx context.Context) (*results.Run, error) {
	given, err := p.givenPlugins(ctx)
	if err != nil {
		return nil, err
	}
	p.longPieces = slices.ContainsFunc(given, func(g *resolve.Plugin) bool { return shuffles(g.Open.Filter) })
	files, err := p.listFiles(ctx)
	if err != nil {
		return nil, err
	}
	if err := p.measureReach(ctx, files); err != nil {
		return nil, err
	}
	if err := p.fillPool(ctx, files, given); err != nil {
		return nil, err
	}
	ladders, err := p.ladders(ctx, given)
	if err != nil {
		return nil, err
	}
	screened, err := p.screen(ctx, ladders)
	if err != nil {
		return nil, err
	}
	p.search.Goals = search.Goals(p.needs, profiles(screened))
	finalists, err := p.heats(ctx, screened)
	if err != nil {
		return nil, err
	}
	p.tryStrongModel(ctx, slices.Concat(finalists...))
	return p.final(ctx, finalists)
}

// givenPlugins returns none if the suite names none.
func (p *picker) givenPlugins(ctx context.Context) ([]*resolve.Plugin, error) {
	if len(p.suite.Plugins) == 0 {
		return nil, nil
	}
	plugins, err := p.plugins(ctx)
	if i := slices.IndexFunc(plugins, func(p *resolve.Plugin) bool { return p.Estimator }); i >= 0 {
		return nil, fmt.Errorf("%s is an estimator, and pick chooses among coders", plugins[i].Label)
	}
	return plugins, err
}

// heats returns the finalists of each goal. The goals share the time and the places.
func (p *picker) heats(ctx context.Context, screened []*candidate) (finalists [][]*candidate, _ error) {
	goals, end := p.search.Goals, p.within(heatShare)
	for i, goal := range goals {
		deadline := time.Now().Add(time.Until(end) / time.Duration(len(goals)-i))
		contenders := mayWin(goal.Needs, screened, screeningDoubt, heatPlaces)
		doubt, err := p.heat(ctx, contenders, deadline)
		if err != nil {
			return nil, err
		}
		finalists = append(finalists, mayWin(goal.Needs, contenders, doubt, finalPlaces-len(goals)+1))
	}
	return finalists, nil
}

// mayWin returns copies of the candidates that may be best, so that each goal can give them trials of its own.
func mayWin(needs results.Needs, all []*candidate, doubt search.Doubt, places int) (chosen []*candidate) {
	for _, i := range search.Contenders(needs, profiles(all), doubt, places) {
		chosen = append(chosen, new(*all[i]))
	}
	return chosen
}

// heat tries the contenders on as large a sample as the time allows, and says how rough their figures then are.
func (p *picker) heat(ctx context.Context, contenders []*candidate, deadline time.Time) (search.Doubt, error) {
	const passes, room = 2, 1.5
	// The trials run side by side, but the slowest cannot be shared.
	bytes := min(
		affordable(contenders, time.Until(deadline)*time.Duration(p.workers()), room*passes),
		affordable([]*candidate{slices.MaxFunc(contenders, byPace)}, time.Until(deadline), room*passes),
	)
	// A second trial on all the data still steadies the speeds.
	screened := contenders[0].trial.Cell.File
	if bytes < min(2*screened.Bytes, dataset.TotalBytes(p.pool)) {
		return screeningDoubt, nil
	}
	sample, err := p.sample(ctx, min(bytes, mostSample/2))
	if err != nil {
		return heatDoubt, err
	}
	p.retry(ctx, contenders, sample, deadline)
	return heatDoubt, ctx.Err()
}

// final verifies and times the finalists, as a run does. Each goal has a sample of its own, so that a slow one cannot shrink the others'.
func (p *picker) final(ctx context.Context, finalists [][]*candidate) (*results.Run, error) {
	// A round trip, a cold pass and three turns give an interval.
	const passes = 5
	deadline, planned := p.within(lastShare), time.Until(p.within(finalShare))
	var claims []float64
	for _, own := range finalists {
		claims = append(claims, math.Sqrt(slices.MaxFunc(own, byPace).pace()))
	}
	var pairs []plan.Pair
	var samples []*dataset.File
	var plugins []*resolve.Plugin
	for i, own := range finalists {
		bytes := affordable(own, time.Duration(float64(planned)*claims[i]/floats.Sum(claims)), passes)
		sample, err := p.sample(ctx, min(bytes, mostSample/int64(len(finalists))))
		if err != nil {
			return nil, err
		}
		goal := &p.search.Goals[i]
		if goal.Name != "" {
			sample.Name += " (" + goal.Name + ")"
		}
		sample.Dataset, goal.Dataset = sample.Name, sample.Name
		samples = append(samples, sample)
		for _, c := range own {
			plugins = append(plugins, c.Plugin)
			pairs = append(pairs, plan.Pair{Plugin: c.Plugin, File: sample})
			if c.Typed != c.Spec {
				p.search.Typed[c.Label] = c.Typed
			}
		}
	}
	p.noteUnsavedDictionary(plugins)
	run, _ := p.newRun(ctx, plugins, samples)
	run.Search, run.Planned = p.search, len(pairs)
	return p.record(ctx, run, pairs, schedule.Ranking{Time: p.suite.Time, Deadline: deadline})
}

func (p *picker) noteUnsavedDictionary(finalists []*resolve.Plugin) {
	if p.SaveDictionaries != "" && !slices.ContainsFunc(finalists, trains) {
		p.Progress.Note("--save-dict has nothing to save: no finalist has a trained dictionary")
	}
}

// tryStrongModel sets the strong model beside the finalists on the smallest sample, if there is time.
func (p *picker) tryStrongModel(ctx context.Context, finalists []*candidate) {
	ctx, cancel := context.WithDeadline(ctx, p.within(strongShare))
	defer cancel()
	text := configs.StrongModel
	if len(p.filters) > 0 {
		text += ",filter=[none;" + p.filters[0] + "]"
	}
	models, _ := p.resolver.Spec(ctx, text) // the answer does without it
	var pairs []plan.Pair
	asOne := p.taste.AsOne()
	for _, model := range models {
		pairs = append(pairs, plan.Pair{Plugin: model, File: asOne})
	}
	sizes := map[string]int64{}
	for _, c := range finalists {
		if c.tasteBytes > 0 {
			sizes[c.Label] = c.tasteBytes
		} else {
			pairs = append(pairs, plan.Pair{Plugin: c.Plugin, File: p.taste})
		}
	}
	for i, o := range p.tryAll(ctx, pairs, measure.Sizes) {
		switch best := p.search.Strong; {
		case o.err != nil:
		case i >= len(models):
			sizes[pairs[i].Plugin.Label] = o.StreamBytes
		case best == nil || o.StreamBytes < best.EncodedBytes:
			p.search.Strong = &results.Strong{Spec: strings.TrimSuffix(models[i].Spec, ",filter=none"), SampleBytes: asOne.Bytes, EncodedBytes: o.StreamBytes, Finalists: sizes}
		}
	}
}
