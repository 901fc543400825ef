package gate

import (
	"cmp"
	"math"
	"slices"

	"github.com/entrobench/entrobench/results"
)

// MostFromLayout is the largest slowdown that the placing of code may explain.
const MostFromLayout = 0.08

// countTest compares two counts, which need no interval. r must gate instructions.
func countTest(r *results.Rules, d results.Direction, base, head *results.Cell) Test {
	t := newTest(r, results.Instructions, d)
	before, after := float64(base.Instructions(d)), float64(head.Instructions(d))
	switch {
	case after == 0:
		t.Obstacle = notMeasuredOn(results.Head)
	case before == 0:
		t.Obstacle = notMeasuredOn(results.Base)
	case base.Counts.Method != head.Counts.Method:
		t.Obstacle = "counted in another way"
	default:
		t.Base, t.Head, t.Change = before, after, after/before-1
		t.Low, t.High = new((after-t.Slack)/before-1), new(t.Change)
		if *t.Low <= 0 {
			*t.High = min(t.Change, 0)
		}
	}
	return t
}

// mayBeLayout reports whether a small slowdown lies between two builds that do the same
// work, and whose layouts could not be varied. Only counts of instructions can show that.
func mayBeLayout(r *results.Rules, t Test, base, head *results.Cell) bool {
	const sameWork = 0.001
	if r.Instructions == nil || !r.FixedLayouts || t.Threshold != results.SpeedThreshold {
		return false
	}
	counts := countTest(r, t.Direction, base, head)
	small := t.Change > t.Allowed && t.Change < MostFromLayout
	return small && counts.Obstacle == "" && math.Abs(counts.Change) < sameWork
}

// Disagrees reports whether the time and the instructions of one direction tell different stories.
func (f *Finding) Disagrees(d results.Direction) bool {
	count, counted := f.Test(d, results.Instructions.Unit)
	time, timed := f.Test(d, results.MeanTime)
	if !counted || !timed || count.Obstacle != "" || time.Low == nil {
		return false
	}
	slower := *time.Low > 0 && time.Change > time.Usual
	more := count.Change > count.Usual
	return slower && !more || more && *time.High < 0
}

// A Growth is a function that executes more instructions, over all of a plugin's files.
type Growth struct {
	Plugin    string `json:"plugin"`
	Direction string `json:"direction"`
	Function  string `json:"function"`
	Base      int64  `json:"base"`
	Head      int64  `json:"head"`
	// Share is the growth as a share of all the base's instructions.
	Share float64 `json:"share"`
}

// A Profile is the instructions of each function of a plugin, over all files that both sides have.
type Profile struct {
	Plugin     string
	Direction  results.Direction
	Base, Head map[string]int64
}

// Profiles is empty unless the check was asked for them.
func (c *Check) Profiles() (profiles []Profile) {
	has := func(c *results.Cell) bool { return c != nil && c.Counts != nil && c.Counts.Functions != nil }
	for _, findings := range c.byPlugin(func(f *Finding) bool { return has(f.Old) && has(f.New) }) {
		for _, d := range results.Directions {
			p := Profile{findings[0].Key.Qualify(findings[0].Key.Plugin), d, map[string]int64{}, map[string]int64{}}
			for _, f := range findings {
				addTo(p.Base, f.Old.Counts.Functions[d])
				addTo(p.Head, f.New.Counts.Functions[d])
			}
			profiles = append(profiles, p)
		}
	}
	return profiles
}

func addTo(sums, counts map[string]int64) {
	for name, count := range counts {
		sums[name] += count
	}
}

// Growths returns the functions that grew by enough to matter, most first.
func (c *Check) Growths() (all []Growth) {
	const leastShare = 0.0005
	for _, p := range c.Profiles() {
		var whole int64
		for _, count := range p.Base {
			whole += count
		}
		for name, count := range p.Head {
			if share := float64(count-p.Base[name]) / float64(max(whole, 1)); share >= leastShare {
				all = append(all, Growth{p.Plugin, p.Direction.String(), name, p.Base[name], count, share})
			}
		}
	}
	slices.SortFunc(all, func(a, b Growth) int {
		return cmp.Or(cmp.Compare(b.Share, a.Share), cmp.Compare(a.Plugin+a.Function, b.Plugin+b.Function))
	})
	return all
}
