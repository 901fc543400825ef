package scaffold

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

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
	mod, err := newModule(name, o.SDK)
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
	if library != "" {
		p.Advice = "Its imports of " + library + " take the code around it, and not a published version."
	}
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

// newModule returns go.mod and go.sum.
func newModule(name, sdk string) (_ files, err error) {
	mod := fmt.Sprintf("module plugins.example/%s\n\ngo 1.26.0\n\nrequire %s ", name, sdkModule)
	var sum []byte
	switch {
	case sdk != "" && IsCheckout(sdk):
		if sdk, err = filepath.Abs(sdk); err != nil {
			return nil, err
		}
		mod += fmt.Sprintf("v0.0.0\n\nreplace %s => %s\n", sdkModule, modfile.AutoQuote(sdk))
		if sum, err = os.ReadFile(filepath.Join(sdk, "go.sum")); err != nil {
			return nil, err
		}
	case semver.IsValid(sdk):
		mod += sdk + "\n"
	case sdk == "":
		return nil, errors.New("a plugin in Go needs the SDK: name a checkout of entrobench with --sdk, or another language with --lang")
	default:
		return nil, fmt.Errorf("--sdk %q is neither a checkout of entrobench nor a version such as v1.0.0", sdk)
	}
	return files{"go.mod": []byte(mod), "go.sum": sum}, nil
}
