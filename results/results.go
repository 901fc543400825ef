package results

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"
)

// A Run is the content of one results file.
type Run struct {
	Header
	Cells []*Cell
}

// A Header says how a run was made.
type Header struct {
	Format     int       `json:"format"`
	Entrobench string    `json:"entrobench"`
	Started    time.Time `json:"started"`
	Command    []string  `json:"command"`
	// Variables holds the settings that came from the environment, as NAME=VALUE.
	Variables []string `json:"variables,omitempty"`
	Machine   *Machine `json:"machine"`
	// Threads is the most that a plugin may use. SweepsThreads says that some cells have fewer.
	Threads       int  `json:"threads"`
	SweepsThreads bool `json:"sweeps_threads,omitempty"`
	SizeOnly      bool `json:"size_only,omitempty"`
	// Datasets holds the number of files that the plan has in each dataset, so
	// that an unfinished run cannot pass for a whole one.
	Datasets map[string]int `json:"datasets"`
	// Planned is the number of cells in a whole run.
	Planned int `json:"planned"`
	// Gate is set if the run is a check.
	Gate  *Rules `json:"gate,omitempty"`
	Shard *Shard `json:"shard,omitempty"`
	// Commit is that of the first plugin named by a path, or else of the folder that the run was made in.
	Commit *Commit `json:"commit,omitempty"`
	// Search is set if the run holds the finalists of a pick.
	Search *Search `json:"search,omitempty"`
	// Over is set if the run makes curves: to OverLength or a parameter's name.
	Over string `json:"over,omitempty"`
}

// OverLength is the Header.Over of curves on growing prefixes.
const OverLength = "length"

// A Commit is a version in git.
type Commit struct {
	ID   string    `json:"id"`
	Time time.Time `json:"time"`
	// Dirty says that the working tree had changes that the commit lacks.
	Dirty bool `json:"dirty,omitempty"`
}

// A Machine is a type of computer. It has no host or user name, so results can be shared.
type Machine struct {
	OS     string `json:"os"`
	Arch   string `json:"arch"`
	CPU    string `json:"cpu"`
	Cores  int    `json:"cores"`
	Memory uint64 `json:"memory_bytes"`
	// CPUQuota is the number of cores' worth of time that a container allows, or 0 for no limit.
	CPUQuota float64 `json:"cpu_quota,omitempty"`
}

// Type leaves out the memory, which differs a little between like machines.
func (m *Machine) Type() string {
	return fmt.Sprintf("%s, %d cores, %s/%s", m.CPU, m.Cores, m.OS, m.Arch)
}

// A Build is a plugin executable.
type Build struct {
	SHA256    string            `json:"sha256"`
	Libraries map[string]string `json:"libraries,omitempty"`
}

// A Plugin is an encoder or estimator with its parameters set.
type Plugin struct {
	// Label is the name given with as=, or else Spec.
	Label   string `json:"label"`
	Spec    string `json:"spec"`
	Name    string `json:"name"`
	Version string `json:"version,omitempty"`
	// Implementation is the library that does the work, and its version.
	Implementation string            `json:"implementation,omitempty"`
	Estimator      bool              `json:"estimator,omitempty"`
	Spawns         bool              `json:"spawns,omitempty"`
	Params         map[string]string `json:"params,omitempty"`
	// Files holds the SHA-256 of each file that the plugin depends on, by
	// parameter or base name.
	Files map[string]string `json:"files,omitempty"`
	// These are as in sdk.Deployment.
	Window         int64  `json:"window,omitempty"`
	Tool           string `json:"tool,omitempty"`
	DictionaryFlag string `json:"dictionary_flag,omitempty"`
	Build          *Build `json:"-"`

	// Grafted is set if a check's base lacked the plugin, so that today's was built with
	// the base's code. It names the files and folders that were taken from today for that.
	Grafted []string `json:"grafted,omitempty"`
	// SameAsBase says that a check's head is the very same code as its base, and so was not timed.
	SameAsBase bool `json:"same_as_base,omitempty"`
}

// Unversioned is the Implementation of a plugin that does not state one.
func (p *Plugin) Unversioned() string {
	if p.Version != "" {
		return p.Name + " " + p.Version
	}
	return fmt.Sprintf("%s, executable %.8s", p.Name, p.Build.SHA256)
}

// ParamFiles returns the checksums of the files that parameters name. Unlike a
// system's libraries and tools, those are the same on every platform.
func (p *Plugin) ParamFiles() map[string]string {
	files := maps.Clone(p.Files)
	maps.DeleteFunc(files, func(name, _ string) bool { return p.Params[name] == "" })
	return files
}

// SameCode reports whether two plugins have the same executable, and depend on the same files.
func (p *Plugin) SameCode(o *Plugin) bool {
	return p.Build.SHA256 == o.Build.SHA256 && maps.Equal(p.Files, o.Files)
}

// Plugins returns the run's plugins, in the order of their first cells.
func (r *Run) Plugins() (plugins []*Plugin) {
	seen := map[*Plugin]bool{}
	for _, c := range r.Cells {
		if !seen[c.Plugin] {
			seen[c.Plugin] = true
			plugins = append(plugins, c.Plugin)
		}
	}
	return plugins
}

// A File is one input.
type File struct {
	// Name is unique within a run.
	Name    string `json:"name"`
	Dataset string `json:"dataset"`
	SHA256  string `json:"sha256"`
	Bytes   int64  `json:"bytes"`
	Kind    string `json:"symbol_kind"`
	Symbols int64  `json:"symbols"`
	Truth   *Truth `json:"truth,omitempty"`
	// Reading holds the columns and the precision of a table of numbers.
	Reading string `json:"reading,omitempty"`
	// PrefixOf names the file that this is the start of.
	PrefixOf string `json:"prefix_of,omitempty"`
	// Subset is set if the file is made of pieces of others.
	Subset *Subset `json:"subset,omitempty"`
	// Compressed names the format of a file that is compressed already. For a subset, it names such files in it.
	Compressed string `json:"compressed,omitempty"`
	// Unpacked names the format that the bytes were taken out of.
	Unpacked string `json:"unpacked,omitempty"`
}

// Same reports whether two files are the same data, read in the same way.
func (f *File) Same(o *File) bool { return f.SHA256 == o.SHA256 && f.Reading == o.Reading }

// Truth is what is known about generated data.
type Truth struct {
	// Bits is −log₂ P of this very sample.
	Bits float64 `json:"bits"`
	// Rate is the source's entropy in bits per symbol, if it has one for the symbol kind.
	Rate *float64 `json:"rate,omitempty"`
	// Average is the mean of Rate over all samples, for a source that is not ergodic.
	Average *float64 `json:"average_rate,omitempty"`
	// Source is the file's name without its seed.
	Source string `json:"source,omitempty"`
}

// A Status says how a cell ended.
type Status string

// The statuses.
const (
	OK      Status = "ok"
	Failed  Status = "failed"
	Skipped Status = "skipped"
)

// A Kind says what a figure in bits is.
type Kind string

// The kinds of figure.
const (
	Coded    Kind = "coded"    // the size of a stream that was decoded again
	Bound    Kind = "bound"    // the length of a real code that was not written out
	Estimate Kind = "estimate" // may fall below the truth
)

// A Cell is one plugin's result on one file.
type Cell struct {
	Plugin  *Plugin  `json:"-"`
	File    *File    `json:"-"`
	Machine *Machine `json:"-"`
	Workload
	Side Side `json:"side,omitempty"`

	Status Status   `json:"status"`
	Error  string   `json:"error,omitempty"`
	Kind   Kind     `json:"kind"`
	Notes  []string `json:"notes,omitempty"`

	// EncodedBytes, for a sample, is what as many bytes of all the data are estimated to take.
	// LowBytes and HighBytes are then the ends of its interval.
	EncodedBytes int64 `json:"encoded_bytes,omitempty"`
	LowBytes     int64 `json:"low_bytes,omitempty"`
	HighBytes    int64 `json:"high_bytes,omitempty"`
	// Records counts the blocks or lines, if the workload has them.
	Records int64 `json:"records,omitempty"`
	// With a Dictionary, UnprimedBytes is the size that the coder gives without it.
	Dictionary    *Dictionary `json:"dictionary,omitempty"`
	UnprimedBytes int64       `json:"unprimed_bytes,omitempty"`

	Encode []Sample `json:"-"`
	Decode []Sample `json:"-"`
	// Timings is by Direction.
	Timings [len(Directions)]Timing `json:"-"`
	// Warm says that one small input was timed over and over, which lets the CPU learn it.
	Warm bool `json:"warm,omitempty"`
	// Interrupted says that the run was stopped before all samples were taken.
	Interrupted bool `json:"interrupted,omitempty"`

	// Cross and Counts are set only in a check, and only if it asked.
	Cross  *Cross  `json:"cross,omitempty"`
	Counts *Counts `json:"counts,omitempty"`

	Rate *float64 `json:"rate,omitempty"`
	// Conditional says that a bound needs other data too, or covers only part of the file.
	Conditional  bool               `json:"conditional,omitempty"`
	Undersampled bool               `json:"undersampled,omitempty"`
	Values       map[string]float64 `json:"values,omitempty"`
	Details      json.RawMessage    `json:"details,omitempty"`
	Seconds      float64            `json:"seconds,omitempty"`
}

// A Direction is what a coder is asked to do.
type Direction int

// The directions.
const (
	Encode Direction = iota
	Decode
)

// Directions lists both.
var Directions = [...]Direction{Encode, Decode}

func (d Direction) String() string { return [...]string{"encode", "decode"}[d] }

// Samples returns those of one direction.
func (c *Cell) Samples(d Direction) []Sample { return [...][]Sample{c.Encode, c.Decode}[d] }

// AddSample appends to those of one direction.
func (c *Cell) AddSample(d Direction, s Sample) {
	if d == Encode {
		c.Encode = append(c.Encode, s)
	} else {
		c.Decode = append(c.Decode, s)
	}
}

// A Key identifies a cell, within a run and between runs.
type Key struct {
	Plugin, File, Kind string
	Workload
	Side Side
}

func (k Key) String() string { return k.Qualify(k.Plugin + " on " + k.File) }

// Key returns the cell's identity.
func (c *Cell) Key() Key { return Key{c.Plugin.Label, c.File.Name, c.File.Kind, c.Workload, c.Side} }

// Bits returns the cell's figure for the whole file, if it has one.
func (c *Cell) Bits() (bits float64, ok bool) {
	switch {
	case c.Status != OK:
		return 0, false
	case c.Kind == Coded:
		return 8 * float64(c.EncodedBytes), true
	case c.Rate != nil:
		return *c.Rate * float64(c.File.Symbols), true
	}
	return 0, false
}

// BitsPerSymbol returns nil for a cell without a figure or without symbols.
func (c *Cell) BitsPerSymbol() *float64 {
	if c.Rate != nil {
		return c.Rate
	}
	if bits, ok := c.Bits(); ok {
		return ratio(bits, float64(c.File.Symbols))
	}
	return nil
}

// MainValue returns the value that is named after its plugin, or else the first by name.
func (c *Cell) MainValue() (name string, value float64) {
	if _, named := c.Values[c.Plugin.Name]; named {
		name = c.Plugin.Name
	} else if len(c.Values) > 0 {
		name = slices.Min(slices.Collect(maps.Keys(c.Values)))
	}
	return name, c.Values[name]
}

// Comparable reports whether the figure covers every byte of the file. An
// estimator of words, tokens or numbers does not pay for spelling and layout.
func (c *Cell) Comparable() bool {
	return c.Kind == Coded || c.File.Kind == "byte" || c.File.Kind == "bit" || c.File.Kind == "char"
}

// Timed reports whether any cell has a sample.
func (r *Run) Timed() bool {
	return slices.ContainsFunc(r.Cells, func(c *Cell) bool { return len(c.Encode) > 0 })
}

// Failures counts the failed cells.
func (r *Run) Failures() (n int) {
	for _, c := range r.Cells {
		if c.Status == Failed {
			n++
		}
	}
	return n
}

func ratio(a, b float64) *float64 {
	if b == 0 {
		return nil
	}
	return new(a / b)
}

// LabelsWithResults returns the set of plugins, by label, that have a result on some file.
func (r *Run) LabelsWithResults() map[string]bool {
	labels := map[string]bool{}
	for _, c := range r.Cells {
		if c.Status == OK {
			labels[c.Plugin.Label] = true
		}
	}
	return labels
}
