// Package configs loads suite files and the catalog of corpora. A setting
// comes from a flag, or else the environment, or else the suite file.
package configs

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/entrobench/entrobench/sdk/spec"
	"github.com/entrobench/entrobench/sdk/symbols"
)

// A Suite says what to run and how. Its keys are the names of the flags.
type Suite struct {
	Data        []string      `key:"data"`
	Plugins     []string      `key:"plugins"`
	Symbols     []string      `key:"symbols"`
	Column      []string      `key:"column"`
	Precision   string        `key:"precision"`
	Decimal     string        `key:"decimal"`
	Exclude     []string      `key:"exclude"`
	Unpack      bool          `key:"unpack"`
	Subset      Size          `key:"subset"`
	Seed        int           `key:"seed"`
	Block       []Size        `key:"block"`
	Records     string        `key:"records"`
	SizeOnly    bool          `key:"size-only"`
	Threads     []int         `key:"threads"`
	Timeout     time.Duration `key:"timeout"`
	MemoryLimit Size          `key:"memory-limit"`
	Time        time.Duration `key:"time"`
	Samples     int           `key:"samples"`
	Mirror      string        `key:"mirror"`
	Cache       string        `key:"cache"`
	PluginDirs  []string      `key:"plugin-dirs"`
	Datasets    []Corpus      `key:"datasets"`
	Build       string        `key:"build"`

	// The rules of a check. EncodeThreshold and DecodeThreshold are negative unless set.
	Threshold             Percent       `key:"threshold"`
	EncodeThreshold       Percent       `key:"encode-threshold"`
	DecodeThreshold       Percent       `key:"decode-threshold"`
	SizeThreshold         Percent       `key:"size-threshold"`
	AllocsThreshold       Percent       `key:"allocs-threshold"`
	MemoryThreshold       Percent       `key:"memory-threshold"`
	Budget                time.Duration `key:"budget"`
	MaxTime               time.Duration `key:"max-time"`
	Strict                bool          `key:"strict"`
	SizeBy                string        `key:"size-by"`
	Compatible            bool          `key:"compatible"`
	Instructions          bool          `key:"instructions"`
	InstructionsThreshold Percent       `key:"instructions-threshold"`
	Counter               Counter       `key:"counter"`
	Rules                 []Rule        `key:"rules"`
	// Accept is the file of intended trade-offs. By default it is UsualAccept, if that exists.
	Accept string `key:"accept"`

	// DataDir and PluginDir are where relative paths in Data and Plugins start, and
	// BuildDir where Build runs: the suite file's folder if they came from it, and otherwise "".
	DataDir, PluginDir, BuildDir string `key:"-"`
}

// A Size is a number of bytes, written like 4096, 1MB or 64KiB.
type Size int64

// A Percent is a share, written like 3%.
type Percent float64

const unset Percent = -1

func (p Percent) String() string { return fmt.Sprintf("%.4g%%", 100*float64(p)) }

// SpeedThresholds returns the threshold that holds in each direction.
func (s *Suite) SpeedThresholds() (encode, decode Percent) {
	own := func(p Percent) Percent {
		if p == unset {
			return s.Threshold
		}
		return p
	}
	return own(s.EncodeThreshold), own(s.DecodeThreshold)
}

// SymbolKinds lists the values of Suite.Symbols.
func SymbolKinds() (names []string) {
	for _, kind := range symbols.Kinds {
		names = append(names, string(kind))
	}
	return names
}

// Defaults returns the settings that hold where nothing else is said.
func Defaults() Suite {
	return Suite{
		Symbols: []string{"byte"}, Threads: []int{1}, Seed: 1, Time: 400 * time.Millisecond,
		Threshold: 0.03, EncodeThreshold: unset, DecodeThreshold: unset, AllocsThreshold: 0.05, MemoryThreshold: 0.1,
		Budget: 1200 * time.Millisecond, SizeBy: ByFile, InstructionsThreshold: 0.003, Counter: AnyCounter,
	}
}

// Checked returns a copy that is ready to run, or says what is wrong with the
// suite. The copy has its words in their standard spelling, and the default
// suite's data if it had none.
func (s Suite) Checked() (*Suite, error) {
	if s.Threads == nil && s.Budget == 0 {
		return nil, errors.New("the suite lacks its default settings; start from configs.Defaults or configs.Load")
	}
	if len(s.Data) == 0 {
		var standard Suite
		if err := standard.readSuite("default"); err != nil {
			return nil, err
		}
		s.Data = standard.Data
	}
	s.Symbols = strings.Split(strings.ToLower(strings.Join(s.Symbols, ",")), ",")
	s.Decimal = strings.ToLower(s.Decimal)
	s.Records = strings.ToLower(s.Records)
	s.SizeBy = strings.ToLower(s.SizeBy)
	s.Counter = Counter(strings.ToLower(string(s.Counter)))
	return &s, RedactError(s.validate())
}

func (s *Suite) validate() error {
	for i, kind := range s.Symbols {
		if !slices.Contains(SymbolKinds(), kind) {
			return spec.Unknown("symbol kind", kind, SymbolKinds())
		}
		if slices.Index(s.Symbols, kind) < i {
			return fmt.Errorf("symbols lists %s twice", kind)
		}
	}
	if (len(s.Column) > 0 || s.Precision+s.Decimal != "") && !slices.Contains(s.Symbols, "number") {
		return errors.New("column, precision and decimal need --symbols number")
	}
	errs := []error{
		s.validateWorkloads(),
		s.validateData(),
		inRange("samples", s.Samples, 0, 1000),
		inRange("time", s.Time, time.Millisecond, time.Hour),
		inRange("budget", s.Budget, time.Millisecond, 24*time.Hour),
		inRange("max-time", s.MaxTime, 0, 24*time.Hour),
		inRange("timeout", s.Timeout, 0, 365*24*time.Hour),
		checkSource("mirror", s.Mirror),
		oneOf("size-by", s.SizeBy, ByFile, ByTotal),
		oneOf("counter", s.Counter, AnyCounter, Hardware, Valgrind),
	}
	for i, rule := range s.Rules {
		if err := rule.validate(); err != nil {
			errs = append(errs, fmt.Errorf("rule %d: %w", i+1, err))
		}
	}
	taken := slices.Clone(Catalog())
	for i := range s.Datasets {
		d := &s.Datasets[i]
		if slices.ContainsFunc(taken, func(c Corpus) bool { return strings.EqualFold(c.Name, d.Name) }) {
			errs = append(errs, fmt.Errorf("there is a dataset named %q already", d.Name))
		}
		if err := d.validate(); err != nil {
			errs = append(errs, fmt.Errorf("dataset %q: %w", d.Name, err))
		}
		taken = append(taken, *d)
	}
	return errors.Join(errs...)
}

func inRange[T ~int | ~int64 | ~float64](key string, value, lo, hi T) error {
	if value >= lo && value <= hi {
		return nil
	}
	return fmt.Errorf("%s: %v is out of range (%v to %v)", key, value, lo, hi)
}

func oneOf[T ~string](key string, value T, choices ...T) error {
	if slices.Contains(choices, value) {
		return nil
	}
	return fmt.Errorf("%s: %q is none of %s", key, value, strings.Trim(fmt.Sprintf("%q", choices), "[]"))
}

// Corpora returns the catalog and the suite's own datasets.
func (s *Suite) Corpora() []Corpus { return slices.Concat(Catalog(), s.Datasets) }
