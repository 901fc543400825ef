package scaffold

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"
)

const module = "github.com/entrobench/entrobench"

// IsCheckout reports whether dir holds entrobench's own source.
func IsCheckout(dir string) bool {
	text, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	return modfile.ModulePath(text) == module
}

func goProject(name, _ string, o Options) (*Project, error) {
	mod, err := newModule(name, o.SDK)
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
	return &Project{Source: "main.go", Plugin: ".", files: template(o.Kind, name).with(mod), finish: finish}, nil
}

// newModule returns go.mod and go.sum.
func newModule(name, sdk string) (_ files, err error) {
	mod := fmt.Sprintf("module plugins.example/%s\n\ngo 1.26.0\n\nrequire %s ", name, module)
	var sum []byte
	switch {
	case sdk != "" && IsCheckout(sdk):
		if sdk, err = filepath.Abs(sdk); err != nil {
			return nil, err
		}
		mod += fmt.Sprintf("v0.0.0\n\nreplace %s => %s\n", module, modfile.AutoQuote(sdk))
		if sum, err = os.ReadFile(filepath.Join(sdk, "go.sum")); err != nil {
			return nil, err
		}
	case semver.IsValid(sdk):
		mod += sdk + "\n"
	default:
		return nil, fmt.Errorf("--sdk %q is neither a checkout of entrobench nor a version such as v1.0.0", sdk)
	}
	return files{"go.mod": []byte(mod), "go.sum": sum}, nil
}
