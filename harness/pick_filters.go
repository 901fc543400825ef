package harness

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/harness/internal/measure"
	"github.com/entrobench/entrobench/harness/internal/plan"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/filter"
)

// shuffles reports whether a chain makes planes. Those code well only once they are long, so it needs long pieces.
func shuffles(chain string) bool { return strings.Contains(chain, "shuffle") }

// findFilters keeps the two chains that help the scout most, if they help at all.
func (p *picker) findFilters(ctx context.Context) (err error) {
	const mostKept = 2
	p.Progress.Status("trying filters")
	// Mixed data needs more pieces than the smallest sample has.
	if p.filters, err = p.helpful(ctx, configs.Filters, p.sampling(p.sized(2*tasteBytes), historyPiece)); err != nil {
		return err
	}
	if len(p.filters) > 0 && shuffles(p.filters[0]) && !p.workload.InRecords() {
		p.longPieces = true
		if p.filters, err = p.helpful(ctx, p.filters, p.piecesFor(p.sized(3*poolPiece))); err != nil {
			return err
		}
		p.taste, err = p.sample(ctx, p.sized(tasteBytes))
	}
	p.filters = p.filters[:min(len(p.filters), mostKept)]
	return err
}

// helpful returns the chains that make the scout's output on a sample smaller, best first.
func (p *picker) helpful(ctx context.Context, chains []string, sampling dataset.Sampling) (helpful []string, _ error) {
	const leastGain, share = 0.015, 0.15
	chains = append([]string{filter.None}, chains...)
	scouts, err := p.usual(ctx, withArgument(configs.Scout, "filter=["+strings.Join(chains, ";")+"]"))
	if err != nil {
		return nil, err
	}
	sample, err := p.draw(ctx, p.pool, sampling)
	if err != nil {
		return nil, err
	}
	hurried, cancel := context.WithDeadline(ctx, p.within(share))
	defer cancel()
	pairs := plan.Pairs(plan.Sweep(scouts, []results.Workload{p.workload}), []*dataset.File{sample})
	outcomes, sizes := p.tryAll(hurried, pairs, measure.Sizes), map[string]int64{}
	for i, o := range outcomes {
		if o.err == nil && float64(o.StreamBytes) < (1-leastGain)*float64(outcomes[0].StreamBytes) {
			sizes[chains[i]] = o.StreamBytes
			helpful = append(helpful, chains[i])
		}
	}
	const hurry = "for lack of time, not all filters were tried"
	if errors.Is(outcomes[len(outcomes)-1].err, context.DeadlineExceeded) && !slices.Contains(p.search.Caveats, hurry) {
		p.search.Caveats = append(p.search.Caveats, hurry)
	}
	slices.SortStableFunc(helpful, func(a, b string) int { return cmp.Compare(sizes[a], sizes[b]) })
	return helpful, ctx.Err()
}
