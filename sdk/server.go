package sdk

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/entrobench/entrobench/sdk/internal/coder"
	"github.com/entrobench/entrobench/sdk/internal/meter"
	"github.com/entrobench/entrobench/sdk/symbols"
	"github.com/entrobench/entrobench/sdk/wire"
)

// server answers the host, which makes one call at a time.
type server struct {
	wire.UnimplementedPluginServer
	offers []offer

	instance any // a Codec or a Measure
	// filters is nil if the codec has none before it.
	filters *filtered
	// held is the memory that was in use at the first weighing.
	held *int64
	// peak, if set, ends the watch on memory that began with Open.
	peak       func() *int64
	pass       coder.Pass
	rotation   *coder.Rotation
	cpuProfile *os.File
}

func (s *server) Describe(context.Context, *wire.Empty) (*wire.Description, error) {
	d := &wire.Description{Libraries: linkedLibraries(), Cuts: true, Filters: true}
	for _, o := range s.offers {
		d.Offers = append(d.Offers, o.Offer)
	}
	return d, nil
}

func (s *server) Open(_ context.Context, req *wire.OpenRequest) (_ *wire.OpenReply, err error) {
	i := slices.IndexFunc(s.offers, func(o offer) bool { return o.Name == req.Name && o.Estimator == req.Estimator })
	if i < 0 {
		return nil, fmt.Errorf("no plugin named %q", req.Name)
	}
	s.pass = coder.Pass{Foreign: s.offers[i].foreign, OffHeap: req.Timed}
	if s.rotation != nil {
		s.rotation.Foreign = s.offers[i].foreign
	}
	timed := req.Timed || s.rotation != nil
	if timed {
		s.peak = meter.WatchMemory().Rise
	}
	if s.instance, err = s.offers[i].open(req.Params); err != nil {
		return nil, err
	}
	if err := s.prepare(req); err != nil {
		return nil, err
	}
	if m, ok := s.instance.(Metered); ok && timed {
		s.peak = m.Meter()
	}
	if g, ok := s.instance.(Guarder); ok && req.Guard {
		g.Guard()
	}
	reply := &wire.OpenReply{}
	if timed {
		return reply, nil // the host knows the rest, which would count as the plugin's memory
	}
	reply.Implementation = s.offers[i].implementation(s.instance)
	if d, ok := s.instance.(Deployable); ok {
		facts := d.Deployment()
		reply.Window, reply.Tool, reply.DictionaryFlag = facts.Window, facts.Tool, facts.DictionaryFlag
	}
	if d, ok := s.instance.(Dependent); ok {
		for _, path := range d.Files() {
			reply.Files = append(reply.Files, []byte(path))
		}
	}
	return reply, nil
}

// prepare gives a new instance the request's dictionary and filters.
func (s *server) prepare(req *wire.OpenRequest) (err error) {
	s.filters = nil
	if codec, ok := s.instance.(Codec); ok && req.Filter != "" {
		if s.filters, err = newFiltered(codec, req.Filter); err != nil {
			return err
		}
	}
	if len(req.Dictionary) == 0 {
		return nil
	}
	return prime(s.instance, string(req.Dictionary))
}

func (s *server) coderFunc(d wire.Direction) (coder.Func, error) {
	codec, ok := s.instance.(Codec)
	if s.filters != nil {
		codec = s.filters
	}
	switch {
	case !ok:
		return nil, errors.New("no encoder is open")
	case d == wire.Direction_ENCODE:
		return codec.Encode, nil
	}
	return codec.Decode, nil
}

func (s *server) Code(_ context.Context, req *wire.CodeRequest) (*wire.TimeReply, error) {
	code, err := s.coderFunc(req.Direction)
	if err != nil {
		return nil, err
	}
	reply, err := s.pass.Code(code, req)
	if _, skipped := errors.AsType[*SkipError](err); skipped && len(reply.Files) > 0 {
		err = nil // that file comes first in the next request, so the host will know whose skip it is
	}
	if err != nil || s.peak == nil {
		return reply, err
	}
	peak, buffers := s.peak(), s.pass.Buffers
	if m, ofOtherProcess := s.instance.(Metered); ofOtherProcess {
		s.peak, buffers = m.Meter(), 0 // the reading has stopped its watch
	}
	if peak != nil {
		reply.Values["peak-bytes"] = float64(max(0, *peak-buffers))
	}
	return reply, nil
}

func (s *server) Load(_ context.Context, req *wire.LoadRequest) (_ *wire.Empty, err error) {
	s.rotation, err = coder.Load(req)
	return &wire.Empty{}, err
}

func (s *server) Time(_ context.Context, req *wire.TimeRequest) (*wire.TimeReply, error) {
	if s.rotation == nil {
		return nil, errors.New("no files are loaded")
	}
	code, err := s.coderFunc(s.rotation.Direction)
	if err != nil {
		return nil, err
	}
	reply, err := s.rotation.Time(code, req)
	if err != nil {
		return nil, err
	}
	s.addMemory(reply.Values, req.Weigh)
	if req.Compare {
		err = s.rotation.Compare(code, reply)
	}
	s.rotation.Rest()
	return reply, err
}

// addMemory gives the peak in the first reply, and the growth at a second weighing.
func (s *server) addMemory(values map[string]float64, weigh bool) {
	if s.peak != nil {
		if peak := s.peak(); peak != nil {
			values["peak-bytes"] = float64(*peak)
		}
		s.peak = nil
	}
	if !weigh {
		return
	}
	now := meter.Held()
	if s.held == nil {
		s.held = now
	} else if now != nil {
		values["kept-bytes"] = float64(*now - *s.held)
	}
}

func (s *server) Estimate(_ context.Context, req *wire.EstimateRequest) (*wire.EstimateReply, error) {
	measure, ok := s.instance.(Measure)
	if !ok {
		return nil, errors.New("no estimator is open")
	}
	data, release, err := meter.MapFile(string(req.Input))
	if err != nil {
		return nil, err
	}
	defer release()

	start := time.Now()
	in, err := NewInput(data, symbols.Kind(req.SymbolKind), symbols.Layout{Columns: req.Columns, Precision: req.Precision, Decimal: req.Decimal})
	if err != nil {
		return nil, err
	}
	e, err := measure.Estimate(in)
	if err != nil {
		return nil, err
	}
	reply := &wire.EstimateReply{
		Bound: e.Bound, Conditional: e.Conditional, Undersampled: e.Undersampled, Values: e.Values, Notes: e.Notes,
		Nanos: time.Since(start).Nanoseconds(),
	}
	if !e.NoRate {
		reply.BitsPerSymbol = &e.BitsPerSymbol
	}
	if e.Details != nil {
		details, err := json.Marshal(e.Details)
		if err != nil {
			return nil, fmt.Errorf("details: %w", err)
		}
		reply.Details = string(details)
	}
	return reply, nil
}
