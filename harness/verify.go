package harness

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"

	"github.com/entrobench/entrobench/harness/process"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/verify"
	"github.com/entrobench/entrobench/sdk/wire"
)

// Subject gives the checks of package verify a fresh process for each instance.
func (h *Host) Subject(ctx context.Context, p *Plugin) verify.Subject {
	h.launcher.MemoryLimit = cmp.Or(h.launcher.MemoryLimit, verify.MemoryLimit)
	p.open.Guard = true
	return verify.Subject{Estimator: p.Estimator, MaxInput: p.maxInput, Open: func() (sdk.Codec, func(), error) {
		proc, err := h.open(ctx, p)
		if err != nil {
			return nil, nil, asFault(err)
		}
		return remote{ctx, h, p, proc}, proc.Close, nil
	}}
}

// A remote is an instance in a plugin's process.
type remote struct {
	ctx    context.Context
	host   *Host
	plugin *Plugin
	proc   *process.Process
}

func (r remote) Encode(dst, src []byte) ([]byte, error) {
	return r.call(wire.Direction_ENCODE, dst, src)
}
func (r remote) Decode(dst, src []byte) ([]byte, error) {
	return r.call(wire.Direction_DECODE, dst, src)
}

func (r remote) call(d wire.Direction, dst, src []byte) ([]byte, error) {
	in, out := r.host.scratchFile(), r.host.scratchFile()
	defer func() { _, _ = os.Remove(in), os.Remove(out) }() // the whole folder goes at the end
	if err := os.WriteFile(in, src, 0o600); err != nil {
		return nil, asFault(err)
	}
	timeout := cmp.Or(r.host.Suite.Timeout, verify.Timeout(len(src)))
	if !r.plugin.Estimator {
		req := &wire.CodeRequest{Direction: d, Input: []byte(in), Output: []byte(out), Prefix: dst, Room: int64(cap(dst) - len(dst))}
		if _, err := process.Call(r.ctx, r.proc, timeout, wire.PluginClient.Code, req); err != nil {
			return nil, asFault(err)
		}
		return os.ReadFile(out)
	}
	return verify.Estimate(src, func(input *sdk.Input) ([]byte, error) {
		e, err := process.Call(r.ctx, r.proc, timeout, wire.PluginClient.Estimate, &wire.EstimateRequest{Input: []byte(in), SymbolKind: string(input.Kind)})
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
