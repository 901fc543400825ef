package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/sdk/spec"
	"github.com/entrobench/entrobench/sdk/verify"
)

// VerifyOptions are the options of Verify.
type VerifyOptions struct {
	Options
	// Only, if set, names the one check to run.
	Only string
	// Inputs, if set, take the place of the checks' own.
	Inputs [][]byte
	// Each, if set, gets each result when it is known.
	Each func(Verified)
}

// Verified is how one plugin did in one check. Err is nil if it passed.
type Verified struct {
	// Label names the plugin, and Spec selects it again.
	Label, Spec string
	Check       verify.Check
	verify.Result
}

// Verify tests the suite's plugins on awkward inputs and damaged streams. Each
// plugin stops at its first failure, which is no error. A plugin that skipped
// everything is one, since nothing was verified.
func Verify(ctx context.Context, o VerifyOptions) (all []Verified, err error) {
	checks, err := o.checks()
	if err != nil {
		return nil, err
	}
	o.Suite.MemoryLimit = cmp.Or(o.Suite.MemoryLimit, verify.MemoryLimit) // o is a copy
	err = withSession(ctx, o.Options, encoderFirst, func(s *session) error {
		plugins, err := s.plugins(ctx)
		if err != nil {
			return err
		}
		for _, p := range plugins {
			if p.Training != nil {
				return fmt.Errorf("%s: there is no data to train on; give dict=FILE", p.Label)
			}
			verified, untested := s.verify(ctx, p, checks, o)
			all = append(all, verified...)
			err = errors.Join(err, untested)
		}
		return cmp.Or(ctx.Err(), err)
	})
	return all, err
}

func (o VerifyOptions) checks() ([]verify.Check, error) {
	if o.Only == "" {
		return verify.Checks, nil
	}
	i := slices.Index(verify.Names(), o.Only)
	if i < 0 {
		return nil, spec.Unknown("check", o.Only, verify.Names())
	}
	return verify.Checks[i : i+1], nil
}

func (s *session) verify(ctx context.Context, p *resolve.Plugin, checks []verify.Check, o VerifyOptions) ([]Verified, error) {
	subject := s.bench.Subject(ctx, p)
	var all []Verified
	var results []verify.Result
	for _, check := range checks {
		if !check.Applies(subject) {
			continue
		}
		v := Verified{Label: p.Label, Spec: p.Typed, Check: check, Result: check.Run(subject, o.Inputs...)}
		if ctx.Err() != nil {
			return all, ctx.Err()
		}
		if o.Each != nil {
			o.Each(v)
		}
		all = append(all, v)
		results = append(results, v.Result)
		if v.Err != nil {
			return all, nil
		}
	}
	if len(results) == 0 {
		return nil, fmt.Errorf("nothing was verified: %s is an estimator, and %s is a check for coders", p.Label, o.Only)
	}
	if reason := verify.Untested(results); reason != nil {
		return all, fmt.Errorf("nothing was verified: %s skipped every input that has data: %w", p.Label, reason)
	}
	return all, nil
}
