// Package clib holds the plugins that call a shared library: the reference
// library of each deployed format, and a user's own through Shared.
//
// Libraries are loaded from the system when a plugin is opened, so the binary
// needs none of them. Each is called as a good program would call it: contexts
// are made on first use, in one direction only, and kept for later calls.
package clib

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/entrobench/entrobench/plugins/internal/dl"
	"github.com/entrobench/entrobench/sdk"
)

// A format describes the plugin of one reference library.
type format struct {
	name, doc string
	params    []sdk.Param
	maxInput  int64
	// threaded and dictionarySize are as in sdk.Encoder.
	threaded       bool
	dictionarySize int64
	// library is the file's name without its ending, and abis the numbers after ".so." that bind can call.
	library string
	abis    []string
	// debian is the package that has the library, and port the plugin of the format's Go port, if any.
	debian, port string
	// needs, if set, returns the path of a file that a build named by lib= depends on.
	needs func(path string) string
	// bind looks up the functions. It does not run the coder, since some may be missing.
	bind func(l *dl.Library, p sdk.Params) (binding, error)
}

// A binding is a loaded library as a codec.
type binding struct {
	sdk.Codec
	// coders has a function from each file that does the coding.
	coders []dl.Func
	// version returns the library's name and the version that it reports. It is nil if it reports none.
	version    func() string
	deployment sdk.Deployment
	// prime is set if the format has dictionaries, and train if the library can make them.
	prime func(dictionary []byte) error
	train func(records [][]byte, size int) ([]byte, error)
}

// Deployment implements sdk.Deployable.
func (b *binding) Deployment() sdk.Deployment { return b.deployment }

// tool is the deployment of a format whose tool has that command.
func tool(window int64, command string, args ...any) sdk.Deployment {
	return sdk.Deployment{Window: window, Tool: fmt.Sprintf(command, args...)}
}

func (f format) encoder() sdk.Encoder {
	return sdk.Encoder{
		Name:           f.name,
		Doc:            f.doc,
		Params:         append(slices.Clip(f.params), sdk.File("lib", "another build of "+f.library+" than the system's")),
		MaxInput:       f.maxInput,
		Foreign:        true,
		Threaded:       f.threaded,
		DictionarySize: f.dictionarySize,
		New:            f.open,
	}
}

func (f format) open(p sdk.Params) (sdk.Codec, error) {
	l, err := f.load(p.Text("lib"))
	if err != nil {
		return nil, err
	}
	b, err := f.bind(l, p)
	if err != nil {
		return nil, err
	}
	if err := l.Missing(); err != nil {
		return nil, fmt.Errorf("the library is no %s, or too old a one: it %w", f.library, err)
	}
	return &b, nil
}

func (f format) load(path string) (*dl.Library, error) {
	if path != "" && f.needs != nil {
		// Left to itself, the system would take its own copy. A build may not have the file at all.
		_, _ = openPath(f.needs(path))
	}
	if path != "" {
		return openPath(path)
	}
	var first error
	for _, name := range f.fileNames() {
		l, err := dl.Open(name)
		if err == nil {
			return l, nil
		}
		if first == nil {
			first = err
		}
	}
	return nil, f.notInstalled(first)
}

// openPath keeps the system from searching its own folders for a bare file name.
func openPath(path string) (*dl.Library, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	return dl.Open(path)
}

func (f format) fileNames() (names []string) {
	if runtime.GOOS == "darwin" {
		// Homebrew's folders are not among those that macOS searches.
		name := f.library + ".dylib"
		return []string{"/opt/homebrew/lib/" + name, "/usr/local/lib/" + name, name}
	}
	for _, abi := range f.abis {
		names = append(names, f.library+".so."+abi)
	}
	return names
}

func (f format) notInstalled(cause error) error {
	err := fmt.Errorf("%s is not installed (%w). Install it (on Debian, the package %s), or name a build with lib=PATH", f.library, cause, f.debian)
	if errors.Is(cause, dl.ErrUnsupported) {
		err = fmt.Errorf("it needs %s (on Debian, the package %s), but %w", f.library, f.debian, cause)
	}
	if f.port != "" {
		err = fmt.Errorf("%w. The Go port, with other sizes and speeds, is %s", err, f.port)
	}
	return err
}

// Files implements sdk.Dependent with the files that were really loaded.
func (b *binding) Files() (paths []string) {
	for _, f := range b.coders {
		path := f.File()
		if target, err := filepath.EvalSymlinks(path); err == nil {
			path = target
		}
		paths = append(paths, path)
	}
	return paths
}

// Implementation implements sdk.Versioned. A library that reports no version
// is named by its file, whose name often holds one.
func (b *binding) Implementation() string {
	if b.version != nil {
		return b.version()
	}
	return filepath.Base(b.Files()[0])
}

// reports is the version of a library that has a function for it.
func reports(library string, version dl.Func) func() string {
	return func() string { return library + " " + version.Text() }
}

var errNoMemory = errors.New("the library is out of memory")

// failure is the error for a library that has no texts for its codes.
func failure(function string, code int) error {
	return fmt.Errorf("%s returned the error %d", function, code)
}
