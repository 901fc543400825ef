package main

import (
	"cmp"
	"errors"
	"io"
	"path"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/plugins/examples/scaffold"
	"github.com/entrobench/entrobench/sdk/spec"
)

func newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "new DIR",
		Short:   "Write a working plugin, with its build file",
		Example: "  entrobench new mycoder\n  entrobench new mycoder --lang c",
		Args:    cobra.ExactArgs(1),
	}
	var o scaffold.Options
	cmd.Flags().StringVar(&o.Language, "lang", "go", "`language`: "+strings.Join(scaffold.Languages(), ", "))
	cmd.Flags().StringVar(&o.Kind, "kind", "encoder", "`kind` of plugin: "+strings.Join(scaffold.Kinds, ", "))
	cmd.Flags().StringVar(&o.SDK, "sdk", "", "for Go: `checkout` of entrobench, or a released version, to build against (default: this program's)")
	complete(cmd, "lang", scaffold.Languages())
	complete(cmd, "kind", scaffold.Kinds)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if o.SDK != "" && !strings.EqualFold(o.Language, "go") {
			return errors.New("--sdk is for plugins in Go")
		}
		o.SDK = cmp.Or(o.SDK, ownSDK())
		dir := filepath.ToSlash(filepath.Clean(args[0]))
		project, err := scaffold.Write(cmd.Context(), dir, o)
		if err != nil {
			return err
		}
		_, err = io.WriteString(cmd.OutOrStdout(), nextSteps(dir, project))
		return err
	}
	return cmd
}

func nextSteps(dir string, p *scaffold.Project) string {
	plugin := path.Join(dir, p.Plugin)
	if !filepath.IsAbs(plugin) && !strings.HasPrefix(plugin, "../") {
		plugin = "./" + plugin
	}
	plugin = shellescape.Quote(spec.Spec{Name: plugin}.String())
	var lines []string
	if p.Advice != "" {
		lines = append(lines, p.Advice)
	}
	lines = append(lines, "Edit "+path.Join(dir, p.Source)+", then:")
	check := "  entrobench check --base-ref HEAD -p " + plugin
	if p.Build != nil {
		build := shellescape.QuoteCommand(p.Build)
		lines = append(lines, "  "+build)
		check += " --build " + shellescape.Quote(build)
	}
	lines = append(lines,
		"  entrobench verify "+plugin,
		"  entrobench run -p "+plugin+" -p s2",
		"Once it is in git, to test a change against the last commit:",
		check)
	return strings.Join(lines, "\n") + "\n"
}

// ownSDK returns the version that this program was installed at, or else the
// checkout that it was built in or is run in, or else its release.
func ownSDK() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Sum != "" {
		return info.Main.Version
	}
	_, source, _, _ := runtime.Caller(0)
	for _, dir := range []string{filepath.Join(source, "..", "..", ".."), "."} {
		if scaffold.IsCheckout(dir) {
			return dir
		}
	}
	return release
}
