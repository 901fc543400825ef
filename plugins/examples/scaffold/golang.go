package scaffold

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

const sdkModule = "github.com/entrobench/entrobench"

// IsCheckout reports whether dir holds entrobench's own source.
func IsCheckout(dir string) bool {
	text, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	return modfile.ModulePath(text) == sdkModule
}

func goProject(name, dir string, o Options) (*Project, error) {
	mod, err := newModule(name, dir, o.SDK)
	if err != nil {
		return nil, err
	}
	library, err := wireLibrary(mod, dir)
	if err != nil {
		return nil, err
	}
	finish := func(ctx context.Context, dir string) error {
		// Unlike go mod tidy, this fetches nothing that the plugin and its test do not import.
		list := exec.CommandContext(ctx, "go", "list", "-mod=mod", "-deps", "-test", "-f", "{{/**/}}", ".")
		list.Dir, list.Env = dir, append(os.Environ(), "GOWORK=off")
		if out, err := list.CombinedOutput(); err != nil {
			return fmt.Errorf("finding the SDK at %s: %w; name a checkout with --sdk\n%s", o.SDK, err, bytes.TrimSpace(out))
		}
		return nil
	}
	p := &Project{Source: "main.go", Plugin: ".", files: template(o.Kind, name).with(mod), finish: finish}
	var advice []string
	if mod[sdkCopy+"/go.mod"] != nil {
		advice = append(advice, "It has a copy of the SDK in "+sdkCopy+", so that it builds in any clone. Commit that too.")
	}
	if library != "" {
		advice = append(advice, "Its imports of "+library+" take the code around it, and not a published version.")
	}
	p.Advice = strings.Join(advice, "\n")
	return p, nil
}

// wireLibrary points the new module at the one that holds dir, and returns that
// one's path, or "". Without this a plugin would link a published version, and
// no change to the library would show.
func wireLibrary(files files, dir string) (library string, _ error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	root := dir
	for library == "" && root != filepath.Dir(root) {
		root = filepath.Dir(root)
		text, _ := os.ReadFile(filepath.Join(root, "go.mod")) // most folders have none
		library = modfile.ModulePath(text)
	}
	if library == "" || library == sdkModule {
		return "", nil
	}
	up, err := filepath.Rel(dir, root)
	if err != nil {
		return "", err
	}
	_, suffix, _ := module.SplitPathVersion(library)
	version := cmp.Or(module.PathMajorPrefix(suffix), "v0") + ".0.0"
	files["go.mod"] = fmt.Appendf(files["go.mod"], "\nrequire %s %s\n\nreplace %[1]s => %[3]s\n", library, version, filepath.ToSlash(up))
	sums, _ := os.ReadFile(filepath.Join(root, "go.sum")) // a library without dependencies has none
	files["go.sum"] = append(files["go.sum"], sums...)
	return library, nil
}

// sdkCopy is where a plugin keeps the SDK, if that has no published version to name.
const sdkCopy = "third_party/entrobench"

// newModule returns go.mod and go.sum, and the SDK if the module cannot reach it from any clone.
func newModule(name, dir, sdk string) (_ files, err error) {
	mod := fmt.Sprintf("module plugins.example/%s\n\ngo 1.26.0\n\nrequire %s ", name, sdkModule)
	switch {
	case sdk != "" && IsCheckout(sdk):
	case semver.IsValid(sdk):
		return files{"go.mod": []byte(mod + sdk + "\n"), "go.sum": nil}, nil
	case sdk == "":
		return nil, errors.New("a plugin in Go needs the SDK: name a checkout of entrobench with --sdk, or another language with --lang")
	default:
		return nil, fmt.Errorf("--sdk %q is neither a checkout of entrobench nor a version such as v1.0.0", sdk)
	}
	all := files{}
	place := pathUp(dir, sdk)
	if place == "" {
		place = "./" + sdkCopy
		if all, err = copyOfSDK(sdk); err != nil {
			return nil, err
		}
	}
	all["go.mod"] = fmt.Appendf([]byte(mod), "v0.0.0\n\nreplace %s => %s\n", sdkModule, place)
	all["go.sum"], err = os.ReadFile(filepath.Join(sdk, "go.sum"))
	return all, err
}

// pathUp returns the way from dir to a folder above it, or "" if it is not above.
func pathUp(dir, above string) string {
	dir, errDir := filepath.Abs(dir)
	above, errAbove := filepath.Abs(above)
	down, err := filepath.Rel(above, dir)
	if errors.Join(errDir, errAbove, err) != nil || !filepath.IsLocal(down) {
		return ""
	}
	return strings.Repeat("../", strings.Count(filepath.ToSlash(down), "/")+1)
}

// copyOfSDK returns the Go code that a plugin can import, without its tests.
func copyOfSDK(checkout string) (files, error) {
	root, all := os.DirFS(checkout), files{}
	add := func(name string) (err error) {
		all[path.Join(sdkCopy, name)], err = fs.ReadFile(root, name)
		return err
	}
	err := fs.WalkDir(root, "sdk", func(name string, _ fs.DirEntry, err error) error {
		isCode := slices.Contains([]string{".go", ".s"}, path.Ext(name)) && !strings.HasSuffix(name, "_test.go")
		switch {
		case err != nil:
			return err
		case name == "sdk/c" || name == "sdk/python" || path.Base(name) == "gen":
			return fs.SkipDir
		case isCode:
			return add(name)
		}
		return nil
	})
	return all, errors.Join(err, add("go.mod"))
}
