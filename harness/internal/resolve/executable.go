package resolve

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/harness/internal/gitref"
	"github.com/entrobench/entrobench/harness/internal/process"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/sdk/wire"
)

// An Executable is a program that serves plugins, or a shared library that the
// host's own program serves as one.
type Executable struct {
	Offers []*wire.Offer
	Build  *results.Build

	path string
	info os.FileInfo
	// cuts and filters are as in wire.Description.
	cuts, filters bool
	// builtIn says that it is the host's own.
	builtIn bool
	// source is what the host built it from, if it did.
	source *goSource
}

// libraryName tells a shared library from an executable, whose contents can be alike.
var libraryName = regexp.MustCompile(`(?i)\.(so(\.\d+)*|dylib|dll)$`)

var errNoBuiltin = errors.New(`built-in plugins and shared libraries need import _ "github.com/entrobench/entrobench/plugins"`)

// executable returns the program at path, or the one built from the Go package there.
// tree is the copy of a repository that holds the path, or nil.
func (r *Resolver) executable(ctx context.Context, path string, tree *gitref.Tree) (*Executable, error) {
	path, err := filepath.Abs(path)
	if err != nil || r.executables[path] != nil {
		return r.executables[path], err
	}
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) && libraryName.MatchString(path) {
		return nil, fmt.Errorf("%w; build it first, or say how with --build", err)
	}
	if err != nil {
		return nil, err
	}
	if !info.IsDir() && !isProgram(path) {
		return nil, errors.New("not a working entrobench plugin: it is no executable, shared library or Go package folder")
	}
	e := &Executable{path: path, info: info, builtIn: path == r.launcher.Self}
	if info.IsDir() {
		if !holdsGo(path) {
			return nil, errors.New("the folder holds no Go package; for another language, name the library or script, as in ./mine/libmine.so")
		}
		r.progress.Status("building " + filepath.Base(path))
		source, err := listSource(ctx, path, tree.Environ())
		if err != nil {
			return nil, err
		}
		if e, err = r.build(ctx, source); err != nil {
			return nil, err
		}
	}
	if err := r.describe(ctx, e); err != nil {
		return nil, err
	}
	r.executables[path] = e
	return e, nil
}

func holdsGo(dir string) bool {
	sources, _ := fs.Glob(os.DirFS(dir), "*.go") // the pattern is well formed
	return len(sources) > 0
}

func (r *Resolver) describe(ctx context.Context, e *Executable) error {
	p, err := r.start(ctx, e, process.Program{}, process.AnyCPU)
	if err != nil {
		return fmt.Errorf("not a working entrobench plugin: %w", err)
	}
	defer p.Close()
	sum, err := dataset.SHA256(ctx, e.path)
	if err != nil {
		return err
	}
	d, err := process.Call(ctx, p, r.launcher.StartTimeout(), wire.PluginClient.Describe, &wire.Empty{})
	if err != nil {
		return fmt.Errorf("not a working entrobench plugin: %w", err)
	}
	if len(d.Offers) == 0 {
		return errors.New("it offers no plugin")
	}
	e.Offers, e.Build = d.Offers, &results.Build{SHA256: sum, Libraries: d.Libraries}
	e.cuts, e.filters = d.Cuts, d.Filters
	return nil
}

// start runs the executable as that program, whose path it fills in.
func (r *Resolver) start(ctx context.Context, e *Executable, program process.Program, cpu process.CPU) (process.Conn, error) {
	if !dataset.Same(e.path, e.info) {
		return nil, errors.New("its executable changed during the run")
	}
	program.Path = e.path
	switch {
	case e.builtIn:
		program.Serve = wire.Builtin
	case libraryName.MatchString(e.path):
		program.Path, program.Serve = r.launcher.Self, e.path
	}
	if program.Serve != "" && !wire.ServesBuiltin {
		return nil, errNoBuiltin
	}
	return r.launcher.Start(ctx, program, cpu)
}

// Installed returns the host's own executable and those in the plugin folders.
// A program there that is no plugin is left out, with its error.
func (r *Resolver) Installed(ctx context.Context) (all []*Executable, problems []error) {
	paths := []string{r.launcher.Self}
	for _, dir := range r.suite.PluginDirs {
		entries, err := os.ReadDir(dir)
		if err != nil {
			problems = append(problems, fmt.Errorf("plugin folder: %w", err))
		}
		for _, entry := range entries {
			if path := filepath.Join(dir, entry.Name()); isProgram(path) {
				paths = append(paths, path)
			}
		}
	}
	for _, path := range paths {
		if e, err := r.executable(ctx, path, nil); err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", path, err))
		} else {
			all = append(all, e)
		}
	}
	return all, problems
}

func isProgram(path string) bool {
	if runtime.GOOS == "windows" {
		return strings.EqualFold(filepath.Ext(path), ".exe")
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && (info.Mode()&0o111 != 0 || libraryName.MatchString(path))
}
