package results

import "slices"

// A Search is how the pick command came to the cells of its run, which are its finalists.
type Search struct {
	// Goals has one without a name, or several if the user gave no needs.
	Goals []Goal `json:"goals"`
	// Budget is in seconds.
	Budget float64 `json:"budget_seconds"`
	// Tried counts the settings that were measured. Untried names those for which there was no time.
	Tried   int      `json:"tried"`
	Untried []string `json:"untried,omitempty"`
	// Caveats says what else the answer lacks.
	Caveats []string `json:"caveats,omitempty"`
	// Typed holds, by label, the spec that selects a finalist again, where that has a path.
	Typed map[string]string `json:"typed,omitempty"`
	// SavedIn is the folder that trained dictionaries were saved in, or "".
	SavedIn string `json:"saved_in,omitempty"`
	// Strong is nil if there was no time for it.
	Strong *Strong `json:"strong,omitempty"`
}

// A Goal is one question that a search answers.
type Goal struct {
	Name  string `json:"name,omitempty"`
	Needs Needs  `json:"needs"`
	// Dataset names the sample that its finalists were measured on.
	Dataset string `json:"dataset"`
}

// The names of the goals of a search without needs.
const (
	Fast     = "fast"
	Balanced = "balanced"
	Small    = "small"
)

// Strong sets a strong model beside the finalists, on a small sample.
type Strong struct {
	Spec         string `json:"spec"`
	SampleBytes  int64  `json:"sample_bytes"`
	EncodedBytes int64  `json:"encoded_bytes"`
	// Finalists holds their sizes on that sample, by label.
	Finalists map[string]int64 `json:"finalists"`
}

// A Verdict says what kind of answer a goal has.
type Verdict string

// The verdicts.
const (
	UseCoder Verdict = "use"
	// Doubtful is for a coder that may be too slow, where none is surely fast enough.
	Doubtful Verdict = "doubtful"
	KeepRaw  Verdict = "raw"
	NoCoder  Verdict = "none"
)

// An Answer is the choice for one goal.
type Answer struct {
	Goal
	Verdict Verdict
	// Options is as from Dataset.Choose. The first is the choice, unless the verdict is KeepRaw or NoCoder.
	Options []Option
	// Among holds the finalists, or is nil if the run has none.
	Among *Dataset
}

// Answer chooses for a goal.
func (d *Dataset) Answer(g Goal) Answer {
	a := Answer{Goal: g, Verdict: UseCoder, Options: d.Choose(g.Needs), Among: d}
	switch {
	case len(a.Options) == 0:
		a.Verdict = NoCoder
	case g.Needs.RawWins(a.Options[0]):
		a.Verdict = KeepRaw
	case a.Options[0].NearFloor:
		a.Verdict = Doubtful
	}
	return a
}

// Choice returns the coder to deploy, or nil.
func (a Answer) Choice() *Option {
	if a.Verdict == KeepRaw || a.Verdict == NoCoder {
		return nil
	}
	return &a.Options[0]
}

// Picks returns the answer to each goal of a run that has a Search.
func (r *Run) Picks() (answers []Answer) {
	datasets := r.Summarize()
	for _, goal := range r.Search.Goals {
		a := Answer{Goal: goal, Verdict: NoCoder}
		if i := slices.IndexFunc(datasets, func(d *Dataset) bool { return d.Name == goal.Dataset }); i >= 0 {
			a = datasets[i].Answer(goal)
		}
		if a.Verdict == UseCoder && !goal.Needs.CountsTime() {
			preferQuicker(a.Options)
		}
		answers = append(answers, a)
	}
	return answers
}

// sameSize is the share within which a pick takes sizes for equal.
const sameSize = 0.005

// preferQuicker moves to the front an option that is as good as the smallest, and far quicker.
func preferQuicker(options []Option) {
	const farQuicker = 1.5
	seconds := func(o Option) float64 { return 1/o.Encode + 1/o.Decode }
	best := 0
	for i, o := range options {
		if !o.NearFloor && o.Ratio <= (1+sameSize)*options[0].Ratio && farQuicker*seconds(o) < seconds(options[best]) {
			best = i
		}
	}
	chosen := options[best]
	copy(options[1:best+1], options[:best])
	options[0] = chosen
}

// Pick returns the main answer: the one to the user's needs, or else the balanced one.
func (r *Run) Pick() Answer {
	answers := r.Picks()
	return answers[max(0, slices.IndexFunc(answers, func(a Answer) bool { return a.Name == Balanced }))]
}
