package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/harness/internal/plan"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/spec"
)

// UsualPoints is the number of prefixes of a curve, unless CurveOptions gives one.
const UsualPoints = 16

// CurveOptions are the options of Curve.
type CurveOptions struct {
	Options
	// Over is the x axis: results.OverLength, or a swept parameter. By default it is k or lag if one is swept.
	Over string
	// Points is the number of prefixes of each file, if the axis is the length.
	Points int
}

// Curve measures sizes over growing prefixes or a parameter, and returns as Run
// does. Pass the run to fit.Curves for the points and their fits.
func Curve(ctx context.Context, o CurveOptions) (run *results.Run, err error) {
	if o.Points != 0 && (o.Points < 2 || o.Points > 200) {
		return nil, errors.New("--points is out of range (2 to 200)")
	}
	o.Suite.SizeOnly = true // o is a copy
	err = withSession(ctx, o.Options, firstOffered, func(s *session) error {
		plugins, err := s.plugins(ctx)
		if err != nil {
			return err
		}
		over, err := o.axis(plugins)
		if err != nil {
			return err
		}
		if len(plan.Workloads(s.suite)) > 1 || over == results.OverLength && s.suite.Subset > 0 {
			return errors.New("a curve takes one --block and one --threads, and one over the length takes no --subset")
		}
		files, err := s.files(ctx, plugins, s.Store.Path)
		if err == nil && over == results.OverLength {
			files, err = s.prefixes(ctx, files, cmp.Or(o.Points, UsualPoints))
		}
		if err != nil {
			return err
		}
		planned, pairs := s.newRun(ctx, plugins, files)
		planned.Over = over
		run, err = s.record(ctx, planned, pairs, nil)
		return err
	})
	return run, err
}

func (s *session) prefixes(ctx context.Context, files []*dataset.File, points int) (all []*dataset.File, _ error) {
	for _, f := range files {
		prefixes, err := s.data.Prefixes(ctx, f, points)
		if err != nil {
			return nil, err
		}
		all = append(all, prefixes...)
	}
	return all, nil
}

func (o CurveOptions) axis(plugins []*resolve.Plugin) (string, error) {
	over := cmp.Or(o.Over, swept(plugins, "k"), swept(plugins, "lag"), results.OverLength)
	if over == results.OverLength {
		return over, nil
	}
	for _, p := range plugins {
		value, has := p.Params[over]
		if !has {
			axes := append(slices.Sorted(maps.Keys(p.Params)), results.OverLength)
			return "", fmt.Errorf("%s: %w", p.Label, spec.Unknown("parameter", over, axes))
		}
		if _, err := strconv.ParseFloat(value, 64); err != nil {
			return "", fmt.Errorf("%s: %s=%s is not a plain number", p.Label, over, value)
		}
	}
	if o.Points != 0 {
		return "", errors.New("--points has no effect: it counts prefixes, and the x axis is the parameter " + over)
	}
	return over, nil
}

// swept returns the name if every plugin has that parameter and their values differ, or else "".
func swept(plugins []*resolve.Plugin, name string) string {
	values := map[string]bool{}
	for _, p := range plugins {
		values[p.Params[name]] = true
	}
	if len(values) > 1 && !values[""] {
		return name
	}
	return ""
}
