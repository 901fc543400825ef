package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness/internal/gitref"
	"github.com/entrobench/entrobench/harness/internal/plan"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/gate"
	"github.com/entrobench/entrobench/sdk/spec"
)

func (s *session) rules(against string, plugins []*resolve.Plugin, cellsEach int) *results.Rules {
	encode, decode := s.suite.SpeedThresholds()
	rules := &results.Rules{
		Base:         against,
		BaseCommit:   s.resolver.BaseCommit,
		Size:         float64(s.suite.SizeThreshold),
		Encode:       float64(encode),
		Decode:       float64(decode),
		Allocs:       float64(s.suite.AllocsThreshold),
		Memory:       float64(s.suite.MemoryThreshold),
		SizeByTotal:  s.suite.SizeBy == configs.ByTotal,
		Compatible:   s.suite.Compatible,
		Strict:       s.suite.Strict,
		FixedLayouts: resolve.FixedLayouts(plugins),
		SpeedTests:   gate.SpeedTests(),
	}
	if s.suite.Instructions {
		rules.Instructions = new(float64(s.suite.InstructionsThreshold))
	}
	for _, rule := range s.suite.Rules {
		rules.Overrides = append(rules.Overrides, override(rule))
	}
	for _, p := range plugins {
		if p.Side == results.Head && !p.SameAsBase {
			rules.Cells += cellsEach
		}
	}
	return rules
}

func override(r configs.Rule) results.Override {
	o := results.Override{
		Scope:        results.Scope{Plugin: r.Plugin, File: r.File},
		Size:         (*float64)(r.SizeThreshold),
		Encode:       (*float64)(cmp.Or(r.EncodeThreshold, r.Threshold)),
		Decode:       (*float64)(cmp.Or(r.DecodeThreshold, r.Threshold)),
		Allocs:       (*float64)(r.AllocsThreshold),
		Memory:       (*float64)(r.MemoryThreshold),
		Instructions: (*float64)(r.InstructionsThreshold),
		Compatible:   r.Compatible,
	}
	if r.SizeBy != "" {
		o.SizeByTotal = new(strings.EqualFold(r.SizeBy, configs.ByTotal))
	}
	return o
}

func asksForCompatibility(r *results.Rules) bool {
	return r.Compatible || slices.ContainsFunc(r.Overrides, func(o results.Override) bool { return o.Compatible != nil && *o.Compatible })
}

// tradeOffs returns the entries of the accept file that are new since the ref. One that the
// base has too was for an earlier change, and so cannot excuse this one.
func (s *session) tradeOffs(ctx context.Context, ref string) (fresh []results.TradeOff, err error) {
	if ref == "" {
		return nil, nil
	}
	path := cmp.Or(s.suite.Accept, configs.UsualAccept)
	if _, err := os.Stat(path); err != nil && s.suite.Accept == "" {
		path = strings.Replace(path, ".yaml", ".yml", 1)
	}
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) && s.suite.Accept == "" {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	entries, err := configs.ParseTradeOffs(path, text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if text, err = gitref.FileAt(ctx, ref, path); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	spent, err := configs.ParseTradeOffs(path, text)
	if err != nil {
		return nil, fmt.Errorf("%s at %s cannot be read, so its new entries are not known: %w", path, ref, err)
	}
	for i, entry := range entries {
		if _, err := tradeOff(entry); err != nil {
			return nil, fmt.Errorf("%s: entry %d: %w", path, i+1, err)
		}
	}
	for _, entry := range configs.NewTradeOffs(spent, entries) {
		t, _ := tradeOff(entry) // it has passed above
		fresh = append(fresh, t)
	}
	return fresh, nil
}

func tradeOff(entry configs.TradeOff) (results.TradeOff, error) {
	t := results.TradeOff{Scope: results.Scope{Plugin: entry.Plugin, File: entry.File}, Cost: entry.Metric, Reason: entry.Reason}
	switch {
	case !slices.Contains(results.Costs(), t.Cost):
		return t, spec.Unknown("metric", t.Cost, results.Costs())
	case t.Cost == results.FormatCost && entry.UpTo != nil:
		return t, errors.New("a change of format has no up-to")
	case t.Cost == results.FormatCost:
		return t, nil
	case entry.UpTo == nil:
		return t, errors.New("it needs up-to, such as 5%")
	}
	t.UpTo = float64(*entry.UpTo)
	return t, nil
}

// noteIdleScopes names the rules and trade-offs that match nothing. They are no
// error, since one suite may serve checks of several plugins.
func (s *session) noteIdleScopes(r *results.Rules, pairs []plan.Pair) {
	note := func(kind string, scope results.Scope) {
		if !slices.ContainsFunc(pairs, func(p plan.Pair) bool { return scope.Covers(p.Key()) }) {
			s.Progress.Note(fmt.Sprintf("the %s for %s matches no cell", kind, scope))
		}
	}
	for _, o := range r.Overrides {
		note("rule", o.Scope)
	}
	for _, t := range r.TradeOffs {
		note("trade-off", t.Scope)
	}
}
