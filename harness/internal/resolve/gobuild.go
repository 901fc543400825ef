package resolve

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// A goSource is a main package, and all that it imports.
type goSource struct {
	dir      string
	env      []string
	packages []goPackage
	// nonce keeps Go's build cache from reusing a package that may include a file
	// from outside its own folder, which the cache does not see.
	nonce string
}

// A goPackage is what go list says of one.
type goPackage struct {
	ImportPath, Dir  string
	CgoFiles, SFiles []string
	// Module is nil for the standard library.
	Module *goModule
}

type goModule struct {
	Path, Version string
	Replace       *goModule
}

// local reports whether the package's files can be edited, unlike those of a published version.
func (p goPackage) local() bool {
	return p.Module != nil && cmp.Or(p.Module.Replace, p.Module).Version == ""
}

// outerInclude matches a header with a folder in its name.
var outerInclude = regexp.MustCompile(`(?m)^\s*#\s*include\s*"[^"]*/`)

// mayIncludeFromOutside reports whether the package has C, or assembly that takes a header from another folder.
func (p goPackage) mayIncludeFromOutside() bool {
	return len(p.CgoFiles) > 0 || slices.ContainsFunc(p.SFiles, func(name string) bool {
		text, _ := os.ReadFile(filepath.Join(p.Dir, name)) // the build reports a file that cannot be read
		return outerInclude.Match(text)
	})
}

// A BuildError holds the compiler's messages as it printed them.
type BuildError struct {
	Dir, Output string
}

func (e *BuildError) Error() string { return "go build failed in " + e.Dir + ":\n" + e.Output }

// run runs go in the source's folder, with more variables, and returns its standard output.
func (s *goSource) run(ctx context.Context, env []string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = s.dir
	cmd.Env = slices.Concat(s.env, env, []string{"PWD=" + s.dir})
	var log bytes.Buffer
	cmd.Stderr = &log
	out, err := cmd.Output()
	if _, failed := errors.AsType[*exec.ExitError](err); failed && ctx.Err() == nil {
		return nil, &BuildError{s.dir, strings.TrimSpace(log.String())}
	}
	if err != nil {
		return nil, fmt.Errorf("building %s: %w", s.dir, cmp.Or(ctx.Err(), err))
	}
	return out, nil
}

func listSource(ctx context.Context, dir string, env []string) (*goSource, error) {
	s := &goSource{dir: dir, env: env, nonce: rand.Text()}
	out, err := s.run(ctx, nil, "list", "-buildvcs=false", "-deps", "-json=ImportPath,Dir,CgoFiles,SFiles,Module", ".")
	if err != nil {
		return nil, err
	}
	for listing := json.NewDecoder(bytes.NewReader(out)); listing.More(); {
		var p goPackage
		if err := listing.Decode(&p); err != nil {
			return nil, err
		}
		s.packages = append(s.packages, p)
	}
	return s, nil
}

// afresh returns the source with its C code to be compiled again.
func (s *goSource) afresh() *goSource { return &goSource{s.dir, s.env, s.packages, rand.Text()} }

// compiled lists the hash of each package's object code, or returns "" if that does not decide
// what is linked. Unlike the executable, it does not hold the paths of replaced modules.
func (s *goSource) compiled(ctx context.Context) (hashes string) {
	takesMore := func(p goPackage) bool { return p.Module != nil && p.mayIncludeFromOutside() }
	if s == nil || slices.ContainsFunc(s.packages, takesMore) {
		return ""
	}
	const format = "{{.ImportPath}} {{.DefaultGODEBUG}} {{.BuildID}}"
	out, err := s.run(ctx, nil, "list", "-buildvcs=false", "-trimpath", "-deps", "-export", "-f", format, ".")
	if err != nil {
		return ""
	}
	// A build ID is the hash of the inputs, a slash, and the hash of the output.
	return regexp.MustCompile(`(?m) [\w-]+/([\w-]+)$`).ReplaceAllString(string(out), " $1")
}

// build compiles the source. It stamps no commit, folder or build ID into the
// executable, so that a plugin's checksum changes only with its code.
func (r *Resolver) build(ctx context.Context, s *goSource, linkerFlags ...string) (*Executable, error) {
	out, err := os.MkdirTemp(r.launcher.Scratch, "build")
	if err != nil {
		return nil, err
	}
	e := &Executable{path: filepath.Join(out, "plugin"), source: s}
	if runtime.GOOS == "windows" {
		e.path += ".exe"
	}
	linkerFlags = append(linkerFlags, "-w", "-buildid=") // debug data would take most of the link time
	args := []string{"build", "-buildvcs=false", "-trimpath", "-ldflags=" + strings.Join(linkerFlags, " "), "-o", e.path}
	for _, p := range s.packages {
		if p.local() && p.mayIncludeFromOutside() {
			// -D concerns only relative imports, which modules do not have.
			args = append(args, "-gcflags="+p.ImportPath+"=-D="+s.nonce)
		}
	}
	if _, err := s.run(ctx, []string{"GOTMPDIR=" + out}, append(args, ".")...); err != nil {
		return nil, err
	}
	e.info, err = os.Stat(e.path)
	if err == nil && runtime.GOOS != "windows" && e.info.Mode()&0o100 == 0 {
		err = fmt.Errorf("%s is not a main package", s.dir)
	}
	return e, err
}
