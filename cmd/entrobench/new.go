package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"
	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"github.com/entrobench/entrobench/plugins/examples"
	"github.com/entrobench/entrobench/sdk/spec"
)

const module = "github.com/entrobench/entrobench"

func newCommand() *cobra.Command {
	kinds := []string{"encoder", "estimator", "model"}
	cmd := &cobra.Command{
		Use:   "new DIR",
		Short: "Write a working plugin, with its own module and a test",
		Args:  cobra.ExactArgs(1),
	}
	kind := cmd.Flags().String("kind", kinds[0], "`kind` of plugin: "+strings.Join(kinds, ", "))
	sdk := cmd.Flags().String("sdk", "", "`checkout` of entrobench, or a released version, to build against (default: this program's)")
	complete(cmd, "kind", kinds)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !slices.Contains(kinds, *kind) {
			return spec.Unknown("kind", *kind, kinds)
		}
		if err := scaffold(cmd.Context(), args[0], *kind, cmp.Or(*sdk, ownSDK())); err != nil {
			return err
		}
		dir := filepath.ToSlash(filepath.Clean(args[0]))
		if !filepath.IsAbs(args[0]) && !strings.HasPrefix(dir, "../") {
			dir = "./" + dir
		}
		path := shellescape.Quote(spec.Spec{Name: dir}.String())
		_, err := fmt.Fprintf(cmd.OutOrStdout(), "Edit %s, then:\n  entrobench verify %s\n  entrobench run -p %[2]s -p zstd\n", filepath.Join(args[0], "main.go"), path)
		return err
	}
	return cmd
}

// ownSDK returns the version that this program was installed at, or else the
// checkout that it was built in or is run in, or else its release.
func ownSDK() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Sum != "" {
		return info.Main.Version
	}
	_, source, _, _ := runtime.Caller(0)
	for _, dir := range []string{filepath.Join(source, "..", "..", ".."), "."} {
		if isCheckout(dir) {
			return dir
		}
	}
	return release
}

func isCheckout(dir string) bool {
	text, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	return modfile.ModulePath(text) == module
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// scaffold fills a new or empty folder, and leaves it as it was if it fails.
func scaffold(ctx context.Context, dir, kind, sdk string) (err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	isNew := errors.Is(err, fs.ErrNotExist)
	switch {
	case len(entries) > 0:
		return fmt.Errorf("%s is not empty", dir)
	case err != nil && !isNew:
		return err
	}
	files, err := pluginFiles(cmp.Or(strings.Trim(notInName.ReplaceAllString(strings.ToLower(filepath.Base(dir)), "-"), "-"), kind), kind, sdk)
	if err != nil {
		return err
	}
	err = os.MkdirAll(dir, 0o755)
	for name, text := range files {
		err = cmp.Or(err, os.WriteFile(filepath.Join(dir, name), text, 0o644))
	}
	if err == nil {
		// Unlike go mod tidy, this fetches nothing that the plugin and its test do not import.
		list := exec.CommandContext(ctx, "go", "list", "-mod=mod", "-deps", "-test", "-f", "{{/**/}}", ".")
		list.Dir, list.Env = dir, append(os.Environ(), "GOWORK=off")
		if out, failed := list.CombinedOutput(); failed != nil {
			err = fmt.Errorf("finding the SDK at %s: %w; name a checkout with --sdk\n%s", sdk, failed, bytes.TrimSpace(out))
		}
	}
	if err != nil {
		for name := range files {
			_ = os.Remove(filepath.Join(dir, name))
		}
		if isNew {
			_ = os.Remove(dir)
		}
	}
	return err
}

func pluginFiles(name, kind, sdk string) (_ map[string][]byte, err error) {
	goMod := fmt.Sprintf("module plugins.example/%s\n\ngo 1.26.0\n\nrequire %s ", name, module)
	files := map[string][]byte{"go.sum": nil}
	switch {
	case sdk != "" && isCheckout(sdk):
		if sdk, err = filepath.Abs(sdk); err != nil {
			return nil, err
		}
		goMod += fmt.Sprintf("v0.0.0\n\nreplace %s => %s\n", module, modfile.AutoQuote(sdk))
		if files["go.sum"], err = os.ReadFile(filepath.Join(sdk, "go.sum")); err != nil {
			return nil, err
		}
	case semver.IsValid(sdk):
		goMod += sdk + "\n"
	default:
		return nil, fmt.Errorf("--sdk %q is neither a checkout of entrobench nor a version such as v1.0.0", sdk)
	}
	files["go.mod"] = []byte(goMod)
	for _, file := range []string{"main.go", "main_test.go"} {
		text, err := examples.Templates.ReadFile(kind + "/" + file)
		if err != nil {
			return nil, err
		}
		files[file] = bytes.ReplaceAll(text, []byte(`"example"`), []byte(strconv.Quote(name)))
	}
	return files, nil
}
