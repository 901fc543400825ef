// Package wire is the transport that the host and the SDK share. Plugin
// authors who write Go never need it; others start from plugin.proto.
package wire

import (
	"context"
	"maps"

	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"

	"github.com/entrobench/entrobench/sdk/spec"
)

//go:generate protoc --go_out=. --go_opt=paths=source_relative --go-grpc_out=. --go-grpc_opt=paths=source_relative plugin.proto
//go:generate protoc --python_out=../python plugin.proto

// Handshake holds the protocol's version, which rises only with a change that
// older plugins cannot ignore.
var Handshake = plugin.HandshakeConfig{
	ProtocolVersion:  1,
	MagicCookieKey:   "ENTROBENCH_PLUGIN",
	MagicCookieValue: "bits-per-symbol",
}

// ServeVariable tells the host's own executable what to serve: Builtin, or the
// shared library at a path. It is empty for any other plugin.
const ServeVariable = "ENTROBENCH_SERVE"

// Builtin is the value of ServeVariable for the built-in plugins.
const Builtin = "builtin"

// ServesBuiltin says that this executable heeds ServeVariable, as any does that imports the package plugins.
var ServesBuiltin bool

// GuardLine is the format in which a plugin tells of a guard page on its
// standard error: the page's address, its size, and where it lies.
const GuardLine = "guard page %#x %d %q\n"

// Service is the name under which go-plugin dispenses a PluginClient.
const Service = "entrobench"

// Plugins binds the service to go-plugin. The host passes nil.
func Plugins(server PluginServer) plugin.PluginSet {
	return plugin.PluginSet{Service: binding{server: server}}
}

type binding struct {
	plugin.NetRPCUnsupportedPlugin
	server PluginServer
}

func (b binding) GRPCServer(_ *plugin.GRPCBroker, s *grpc.Server) error {
	RegisterPluginServer(s, b.server)
	return nil
}

func (binding) GRPCClient(_ context.Context, _ *plugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return NewPluginClient(conn), nil
}

// Declare converts parameter declarations to their wire form.
func Declare(params []spec.Param) []*Param {
	out := make([]*Param, len(params))
	for i, p := range params {
		out[i] = &Param{
			Name: p.Name, Doc: p.Doc, Type: string(p.Type), Default: p.Default,
			Required: p.Required, Min: p.Min, Max: p.Max, Choices: p.Choices,
		}
	}
	return out
}

// Declared is the inverse of Declare.
func (o *Offer) Declared() []spec.Param {
	out := make([]spec.Param, len(o.Params))
	for i, p := range o.Params {
		out[i] = spec.Param{
			Name: p.Name, Doc: p.Doc, Type: spec.Type(p.Type), Default: p.Default,
			Required: p.Required, Min: p.Min, Max: p.Max, Choices: p.Choices,
		}
	}
	return out
}

// Role is "encoder" or "estimator".
func (o *Offer) Role() string {
	if o.Estimator {
		return "estimator"
	}
	return "encoder"
}

// AllValues returns the reply's values by unit, whichever fields hold them.
func (r *TimeReply) AllValues() map[string]float64 {
	values := map[string]float64{}
	fields := map[string]*int64{
		"cpu-ns/op":  r.CpuNanos,
		"allocs/op":  r.Allocs,
		"B/op":       r.AllocBytes,
		"peak-bytes": r.PeakBytes,
	}
	for unit, value := range fields {
		if value != nil {
			values[unit] = float64(*value)
		}
	}
	maps.Copy(values, r.Values)
	return values
}
