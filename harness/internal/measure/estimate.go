package measure

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/entrobench/entrobench/harness/internal/process"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/wire"
)

// estimate runs the estimator on each task in one fresh process. A skip ends only its task.
func (b *Bench) estimate(ctx context.Context, p *resolve.Plugin, tasks []*task) error {
	proc, err := b.open(ctx, p)
	if err != nil {
		return err
	}
	defer proc.Close()
	for _, t := range tasks {
		err := b.estimateOne(ctx, proc, t)
		if isSkip(err) {
			t.end(err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (b *Bench) estimateOne(ctx context.Context, proc process.Conn, t *task) error {
	req := &wire.EstimateRequest{
		Input:      []byte(t.file.Path),
		SymbolKind: t.File.Kind,
		Columns:    t.file.Layout.Columns,
		Precision:  t.file.Layout.Precision,
		Decimal:    t.file.Layout.Decimal,
	}
	e, err := process.Call(ctx, proc, b.CallTimeout(t.File.Bytes), wire.PluginClient.Estimate, req)
	if err != nil {
		return err
	}
	for _, x := range append(slices.Collect(maps.Values(e.Values)), e.GetBitsPerSymbol()) {
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return fmt.Errorf("gave %v for a figure", x)
		}
	}
	if e.Details != "" && !json.Valid([]byte(e.Details)) {
		return errors.New("gave details that are not JSON")
	}
	t.Rate = e.BitsPerSymbol
	t.Undersampled = e.Undersampled
	t.Values = e.Values
	t.Notes = e.Notes
	t.Details = json.RawMessage(e.Details)
	t.Seconds = time.Duration(e.Nanos).Seconds()
	if e.Bound {
		t.Kind, t.Conditional = results.Bound, e.Conditional
	}
	return nil
}
