package measure

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"

	"google.golang.org/protobuf/proto"

	"github.com/entrobench/entrobench/harness/internal/process"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/verify"
	"github.com/entrobench/entrobench/sdk/wire"
)

// Subject gives the checks of package verify a fresh process for each instance.
func (b *Bench) Subject(ctx context.Context, p *resolve.Plugin) verify.Subject {
	guarded := *p
	guarded.Open = proto.CloneOf(p.Open)
	guarded.Open.Guard = true
	open := func() (sdk.Codec, func(), error) {
		proc, err := b.open(ctx, &guarded)
		if err != nil {
			return nil, nil, asFault(err)
		}
		return remote{ctx, b, p, proc}, proc.Close, nil
	}
	return verify.Subject{Estimator: p.Estimator, MaxInput: p.MaxInput, Open: open}
}

// A remote is an instance in a plugin's process.
type remote struct {
	ctx    context.Context
	bench  *Bench
	plugin *resolve.Plugin
	proc   process.Conn
}

func (r remote) Encode(dst, src []byte) ([]byte, error) {
	return r.call(results.Encode, dst, src)
}
func (r remote) Decode(dst, src []byte) ([]byte, error) {
	return r.call(results.Decode, dst, src)
}

func (r remote) call(d results.Direction, dst, src []byte) ([]byte, error) {
	in, out := r.bench.scratchFile(), r.bench.scratchFile()
	defer func() { _, _ = os.Remove(in), os.Remove(out) }() // the whole folder goes at the end
	if err := os.WriteFile(in, src, 0o600); err != nil {
		return nil, asFault(err)
	}
	timeout := cmp.Or(r.bench.Timeout, verify.Timeout(len(src)))
	if !r.plugin.Estimator {
		req := &wire.CodeRequest{
			Direction: wire.Direction(d),
			Input:     []byte(in),
			Output:    []byte(out),
			Prefix:    dst,
			Room:      int64(cap(dst) - len(dst)),
		}
		if _, err := process.Call(r.ctx, r.proc, timeout, wire.PluginClient.Code, req); err != nil {
			return nil, asFault(err)
		}
		return os.ReadFile(out)
	}
	return verify.Estimate(src, func(input *sdk.Input) ([]byte, error) {
		req := &wire.EstimateRequest{Input: []byte(in), SymbolKind: string(input.Kind)}
		e, err := process.Call(r.ctx, r.proc, timeout, wire.PluginClient.Estimate, req)
		if err != nil {
			return nil, asFault(err)
		}
		e.Nanos = 0
		return json.Marshal(e) // which refuses a figure that is not finite
	})
}

func asFault(err error) error {
	if skip, ok := errors.AsType[*process.Skip](err); ok {
		return sdk.Skip("%s", skip.Reason)
	}
	if _, refused := errors.AsType[*process.Refusal](err); refused {
		return err
	}
	return &verify.Fault{Cause: err}
}
