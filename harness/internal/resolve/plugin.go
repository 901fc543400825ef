package resolve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"

	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/harness/internal/process"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/spec"
	"github.com/entrobench/entrobench/sdk/wire"
)

// A Plugin is an encoder or estimator with its parameters set and checked.
type Plugin struct {
	// Plugin is shared by the copies that differ only in their workload or their dictionary.
	*results.Plugin
	Side     results.Side
	Workload results.Workload
	// Dictionary describes the file in Open.Dictionary, or is nil.
	Dictionary *results.Dictionary
	// Training is set for dict=train.
	Training *Training
	// Threaded says that it declares a use of threads, and TakesCuts that it can code records of any lengths.
	Threaded, TakesCuts bool
	// Typed is a spec that selects it again: it has the path that the user gave in place of the name.
	Typed string
	// Open is the request that makes an instance.
	Open *wire.OpenRequest
	// MaxInput is the most bytes that one call takes, or 0.
	MaxInput int64
	// Unusable is the reason, if all its cells fail or are skipped.
	Unusable error
	// Relinkable says that the host built it, and can link it in other layouts.
	Relinkable bool

	exe *Executable
	// origin is where the typed path leads in the user's own folders. It is "" for a plugin found by name.
	origin string
	// workDir is where its processes start, or "" for the current folder.
	workDir string
	// inputs holds each file that it depends on, as it was when its checksum was taken.
	inputs map[string]os.FileInfo
}

// newPlugin points the parameters that name files at the site, and records those files' checksums.
func newPlugin(ctx context.Context, exe *Executable, offer *wire.Offer, setting spec.Setting, at site) (*Plugin, error) {
	p := &Plugin{
		Plugin: &results.Plugin{
			Spec:      setting.Spec.String(),
			Name:      offer.Name,
			Version:   offer.Version,
			Estimator: offer.Estimator,
			Spawns:    offer.Spawns,
			Params:    setting.Values,
			Files:     map[string]string{},
			Build:     exe.Build,
		},
		Open:       &wire.OpenRequest{Name: offer.Name, Estimator: offer.Estimator, Params: map[string]string{}},
		MaxInput:   offer.MaxInput,
		Threaded:   offer.Threaded,
		TakesCuts:  exe.cuts,
		Relinkable: exe.source != nil,
		exe:        exe,
		workDir:    at.workDir(),
		inputs:     map[string]os.FileInfo{},
	}
	for name, value := range setting.Values {
		p.Open.Params[name] = at.text(value)
	}
	if err := p.takeHostArguments(ctx, offer, at); err != nil {
		return nil, err
	}
	for _, param := range offer.Declared() {
		if param.Type != spec.File || p.Params[param.Name] == "" {
			continue
		}
		path := at.file(p.Params[param.Name])
		if err := p.pin(ctx, param.Name, path); err != nil {
			return nil, fmt.Errorf("%s: %w", param.Name, err)
		}
		p.Open.Params[param.Name] = path
	}
	return p, nil
}

// pin records the checksum of a file that the plugin depends on.
func (p *Plugin) pin(ctx context.Context, name, path string) (err error) {
	if p.inputs[path], err = os.Stat(path); err != nil {
		return err
	}
	p.Files[name], err = dataset.SHA256(ctx, path)
	return err
}

// Start starts a process for the plugin, in its latest layout. under is as in process.Program.
func (r *Resolver) Start(ctx context.Context, p *Plugin, cpu process.CPU, under ...string) (process.Conn, error) {
	for path, info := range p.inputs {
		if !dataset.Same(path, info) {
			return nil, fmt.Errorf("%s changed during the run", filepath.Base(path))
		}
	}
	program := process.Program{Dir: p.workDir, Threads: p.Workload.Threads, Under: under}
	return r.start(ctx, cmp.Or(r.layouts[p.exe], p.exe), program, cpu)
}

// tryOpen lets plugins of one executable refuse their parameters before the
// run. A crash here is no refusal: it costs only that plugin's cells.
func (r *Resolver) tryOpen(ctx context.Context, plugins []*Plugin) error {
	if len(plugins) == 0 {
		return nil
	}
	proc, err := r.Start(ctx, plugins[0], process.AnyCPU)
	if err != nil {
		return err
	}
	defer proc.Close()
	given := maps.Clone(plugins[0].Files)
	for i, p := range plugins {
		// A process that holds one build of a library would pass it off for the next.
		if !maps.Equal(p.Files, given) {
			return r.tryOpen(ctx, plugins[i:])
		}
		reply, err := process.Call(ctx, proc, r.launcher.StartTimeout(), wire.PluginClient.Open, p.Open)
		if _, refused := errors.AsType[*process.Refusal](err); refused || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), err)
		}
		if err != nil {
			p.Unusable = err
			return r.tryOpen(ctx, plugins[i+1:])
		}
		p.Implementation = cmp.Or(reply.Implementation, p.Unversioned())
		p.Window, p.Tool, p.DictionaryFlag = reply.Window, reply.Tool, reply.DictionaryFlag
		for _, path := range reply.Files {
			if err := p.pin(ctx, filepath.Base(string(path)), string(path)); err != nil {
				return err
			}
		}
	}
	return nil
}

// BuiltIn reports whether it is one of the host's own.
func (p *Plugin) BuiltIn() bool { return p.exe != nil && p.exe.builtIn }

// Under returns the plugin with a workload.
func (p *Plugin) Under(w results.Workload) *Plugin {
	own := *p
	own.Workload = w
	return &own
}

// Records returns what results say of the plugins.
func Records(plugins []*Plugin) (records []*results.Plugin) {
	for _, p := range plugins {
		records = append(records, p.Plugin)
	}
	return records
}
