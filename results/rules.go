package results

// Rules are what a check is judged by. They are stored with it, so that its
// verdicts can be found again from the file alone. Thresholds are relative increases.
type Rules struct {
	// Base says what the head was compared with.
	Base string `json:"base"`
	// BaseCommit is what Base stood for, if it is a git ref.
	BaseCommit string `json:"base_commit,omitempty"`

	Size   float64 `json:"size_threshold"`
	Encode float64 `json:"encode_threshold"`
	Decode float64 `json:"decode_threshold"`
	Allocs float64 `json:"allocs_threshold"`
	Memory float64 `json:"memory_threshold"`
	// Instructions is nil if they are not gated.
	Instructions *float64 `json:"instructions_threshold,omitempty"`
	// SizeByTotal says that Size holds for each plugin's total, and not for each file.
	SizeByTotal bool `json:"size_by_total,omitempty"`
	// Compatible says that each side must decode the other's streams.
	Compatible bool `json:"compatible,omitempty"`
	Strict     bool `json:"strict,omitempty"`
	// Overrides apply in order.
	Overrides []Override `json:"overrides,omitempty"`
	TradeOffs []TradeOff `json:"trade_offs,omitempty"`
	// FixedLayouts says that the sides are two builds that could not be linked again.
	FixedLayouts bool `json:"fixed_layouts,omitempty"`
	// Cells is the number of cells on the head's side, which share the chance of a false alarm.
	Cells int `json:"cells"`
	// SpeedTests is the number of tests that share a cell's part of that chance. It is 0 in format 1.
	SpeedTests int `json:"speed_tests,omitempty"`
}

// A Threshold names one of the Rules.
type Threshold int

// The thresholds.
const (
	SpeedThreshold Threshold = iota
	StartThreshold
	AllocsThreshold
	MemoryThreshold
	InstructionsThreshold
)

// startMargin is added to the threshold of speed for a start, which happens once in a process and so is noisier.
const startMargin = 0.1

// Allowed returns the growth that a threshold allows in a direction.
func (r *Rules) Allowed(t Threshold, d Direction) float64 {
	speed := r.Encode
	if d == Decode {
		speed = r.Decode
	}
	switch t {
	case StartThreshold:
		return speed + startMargin
	case AllocsThreshold:
		return r.Allocs
	case MemoryThreshold:
		return r.Memory
	case InstructionsThreshold:
		return *r.Instructions
	}
	return speed
}

// A Side is one of the two in a check. Its cells' n-th samples were taken together.
type Side string

// The sides.
const (
	Base Side = "base"
	Head Side = "head"
)

// Side returns one side of a check as a run of its own.
func (r *Run) Side(side Side) *Run {
	part := &Run{Header: r.Header}
	for _, c := range r.Cells {
		if c.Side == side {
			plain := *c
			plain.Side = ""
			part.Cells = append(part.Cells, &plain)
		}
	}
	part.Gate = nil
	part.Planned = len(part.Cells)
	return part
}
