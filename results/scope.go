package results

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// A Scope picks cells by two patterns of path.Match. An empty one picks all.
type Scope struct {
	// Plugin is matched with the label, and with that without its arguments.
	Plugin string `json:"plugin,omitempty"`
	// File is matched with the file's name, with its last part, and with each folder above it.
	File string `json:"file,omitempty"`
}

// Covers reports whether the scope picks a cell. A key without a file, which stands for a total, needs a scope without one.
func (s Scope) Covers(k Key) bool {
	family, _, _ := strings.Cut(k.Plugin, ":")
	var files []string
	for name := k.File; name != "" && name != path.Dir(name); name = path.Dir(name) {
		files = append(files, name, path.Base(name))
	}
	return matches(s.Plugin, k.Plugin, family) && matches(strings.TrimSuffix(s.File, "/"), files...)
}

func matches(pattern string, names ...string) bool {
	return pattern == "" || slices.ContainsFunc(names, func(name string) bool {
		matched, _ := path.Match(pattern, name) // a malformed pattern can still be a name
		return matched || name == pattern
	})
}

func (s Scope) String() string {
	return cmp.Or(s.Plugin, "every plugin") + " on " + cmp.Or(s.File, "every file")
}

// An Override gives some cells other rules. What is nil stays as it was.
type Override struct {
	Scope
	Size         *float64 `json:"size_threshold,omitempty"`
	Encode       *float64 `json:"encode_threshold,omitempty"`
	Decode       *float64 `json:"decode_threshold,omitempty"`
	Allocs       *float64 `json:"allocs_threshold,omitempty"`
	Memory       *float64 `json:"memory_threshold,omitempty"`
	Instructions *float64 `json:"instructions_threshold,omitempty"`
	SizeByTotal  *bool    `json:"size_by_total,omitempty"`
	Compatible   *bool    `json:"compatible,omitempty"`
}

// For returns the rules that hold for a cell, or for a plugin's total if the key has no file.
func (r *Rules) For(k Key) *Rules {
	own := *r
	own.Overrides = nil
	// A file with a size threshold of its own is held to that, even if the others count only in the total.
	held := false
	for _, o := range r.Overrides {
		if !o.Covers(k) {
			continue
		}
		held = held || o.File != "" && o.Size != nil
		own.Size = *cmp.Or(o.Size, &own.Size)
		own.Encode = *cmp.Or(o.Encode, &own.Encode)
		own.Decode = *cmp.Or(o.Decode, &own.Decode)
		own.Allocs = *cmp.Or(o.Allocs, &own.Allocs)
		own.Memory = *cmp.Or(o.Memory, &own.Memory)
		own.SizeByTotal = *cmp.Or(o.SizeByTotal, &own.SizeByTotal)
		own.Compatible = *cmp.Or(o.Compatible, &own.Compatible)
		if own.Instructions != nil {
			own.Instructions = cmp.Or(o.Instructions, own.Instructions)
		}
	}
	own.SizeByTotal = own.SizeByTotal && !held
	own.TradeOffs = slices.DeleteFunc(slices.Clone(r.TradeOffs), func(t TradeOff) bool { return !t.Covers(k) })
	return &own
}

// A TradeOff is a regression that was intended.
type TradeOff struct {
	Scope
	// Cost is one of Costs.
	Cost   string  `json:"metric"`
	UpTo   float64 `json:"up_to,omitempty"`
	Reason string  `json:"reason"`
}

// These costs have no direction.
const (
	SizeCost   = "size"
	FormatCost = "format"
)

// costs names what each Threshold limits.
var costs = [...]string{"time", "start", "allocations", "memory", "instructions"}

// Costs lists what a trade-off can accept.
func Costs() []string {
	all := []string{SizeCost, FormatCost}
	for t, name := range costs {
		all = append(all, name, Threshold(t).Cost(Encode), Threshold(t).Cost(Decode))
	}
	return all
}

// Cost names what a threshold limits in one direction.
func (t Threshold) Cost(d Direction) string { return d.String() + " " + costs[t] }

// Accepted returns the growth that the trade-offs allow in a cost, one upon another, and whether there are any.
// Slower code executes more instructions, so a trade-off of time covers those too.
func (r *Rules) Accepted(cost string) (upTo float64, found bool) {
	names := []string{cost, strings.Replace(cost, costs[InstructionsThreshold], costs[SpeedThreshold], 1)}
	for _, t := range r.TradeOffs {
		if slices.ContainsFunc(names, func(name string) bool { return name == t.Cost || strings.HasSuffix(name, " "+t.Cost) }) {
			upTo, found = (1+upTo)*(1+t.UpTo)-1, true
		}
	}
	return upTo, found
}
