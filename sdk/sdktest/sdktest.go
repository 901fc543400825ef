// Package sdktest runs the checks of `entrobench verify` from a Go test.
package sdktest

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/spec"
	"github.com/entrobench/entrobench/sdk/verify"
)

// saved is where failing inputs go. Later runs try them first.
const saved = "testdata/verify"

// Verify checks a plugin with its defaults, or with each setting of arguments
// such as "level=1..9". A Model is checked as a coder.
func Verify(t *testing.T, p sdk.Plugin, args ...string) {
	t.Helper()
	if m, ok := p.(sdk.Model); ok {
		p = m.Encoder()
	}
	e, isEncoder := p.(sdk.Encoder)
	if !isEncoder {
		e = asEncoder(p.(sdk.Estimator))
	}
	if len(args) == 0 {
		args = []string{""}
	}
	for _, text := range args {
		for _, setting := range Settings(t, e.Name, e.Params, text) {
			w := &watcher{}
			subject := verify.Subject{Estimator: !isEncoder, MaxInput: e.MaxInput, Open: w.opener(e, setting.Values)}
			t.Run(setting.Spec.String(), func(t *testing.T) { runChecks(t, subject) })
		}
	}
}

// Settings checks arguments such as "level=1..9" against the declared parameters, and expands them.
func Settings(t testing.TB, name string, declared []sdk.Param, args string) []spec.Setting {
	t.Helper()
	if args != "" {
		name += ":" + args
	}
	s, err := spec.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	settings, err := s.Bind(declared)
	if err != nil {
		t.Fatal(err)
	}
	return settings
}

func runChecks(t *testing.T, subject verify.Subject) {
	var results []verify.Result
	for _, check := range verify.Checks {
		if !check.Applies(subject) {
			continue
		}
		r := check.Run(subject, savedInputs(t, check)...)
		if r.Err == nil && len(savedInputs(t, check)) > 0 {
			r = check.Run(subject)
		}
		results = append(results, r)
		if r.Err == nil {
			continue
		}
		if r.Input == nil {
			t.Fatalf("%s: %v", check.Name, r.Err)
		}
		path, err := check.Save(saved, r.Input)
		t.Fatalf("%s: %v\nThe input, of %d bytes, is in %s. Repeat with: go test -run %q", check.Name, errors.Join(r.Err, err), len(r.Input), path, t.Name())
	}
	if reason := verify.Untested(results); reason != nil {
		t.Skip("nothing was verified: ", reason)
	}
}

func savedInputs(t *testing.T, check verify.Check) (inputs [][]byte) {
	paths, _ := filepath.Glob(filepath.Join(saved, check.Name+"-*")) // the pattern is well formed
	for _, path := range paths {
		input, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		inputs = append(inputs, input)
	}
	return inputs
}

func asEncoder(e sdk.Estimator) sdk.Encoder {
	return sdk.Encoder{Name: e.Name, Params: e.Params, MaxInput: e.MaxInput, New: func(p sdk.Params) (sdk.Codec, error) {
		m, err := e.New(p)
		return figures{Measure: m}, err
	}}
}

// figures gives an estimate as text, which fails for a figure that is not finite.
type figures struct {
	sdk.Codec
	sdk.Measure
}

func (f figures) Encode(_, src []byte) ([]byte, error) {
	return verify.Estimate(src, f.estimate)
}

func (f figures) estimate(in *sdk.Input) ([]byte, error) {
	e, err := f.Estimate(in)
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(e)
	if err != nil {
		return nil, fmt.Errorf("its figures: %w", err)
	}
	return text, nil
}
