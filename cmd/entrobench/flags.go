package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/store"
	"github.com/entrobench/entrobench/sdk/spec"
)

// The flags here are named after the keys of a suite. configs.Load reads and checks them.

func addConfigFlag(cmd *cobra.Command) {
	embedded := strings.Join(configs.Embedded(), ", ")
	cmd.Flags().StringP("config", "c", "", "`suite`: a YAML, TOML or JSON file, or one of: "+embedded)
}

// addSuiteFlags adds what a command needs to find plugins.
func addSuiteFlags(cmd *cobra.Command) {
	addConfigFlag(cmd)
	cmd.Flags().StringArray("plugin-dirs", nil, "`folder` of plugin executables to find by name; repeatable")
}

func addCorpusFlags(cmd *cobra.Command) {
	cmd.Flags().String("mirror", "", "`URL`, folder or archive to get corpora from")
	cmd.Flags().String("cache", "", "`folder` for corpora (default: the user's cache)")
}

func addBuildFlag(cmd *cobra.Command) {
	cmd.Flags().String("build", "", "shell `command` that builds the plugins first; with --base-ref, in a copy of each side")
}

// addWorkloadFlags adds the flags that say which plugins code which data, and how.
func addWorkloadFlags(cmd *cobra.Command) {
	addSuiteFlags(cmd)
	addCorpusFlags(cmd)
	addBuildFlag(cmd)
	f := cmd.Flags()
	f.StringArrayP("plugins", "p", nil, "plugin `spec`, such as zstd:level=1..9, ./mycoder or ./libmine.so; repeatable")
	f.StringArray("exclude", nil, "leave out the files and folders that match this `glob`; repeatable")
	f.Bool("unpack", false, "measure what is inside gzip, zstd, xz and bzip2 files")
	f.Int("seed", configs.Defaults().Seed, "`number` that decides which data is sampled, or held out for dict=train")
	f.StringArray("block", nil, "code independent blocks of this `size`, or of each in a list such as 4KiB,64KiB")
	f.String("records", "", "with `lines`, code each line on its own")
	f.StringArray("threads", nil, "threads for each plugin, as a `number` or a list such as 1,2,4 (default 1)")
	complete(cmd, "records", []string{configs.Lines})
}

func addSaveFlag(cmd *cobra.Command) {
	cmd.Flags().String("save-dict", "", "`folder` in which to keep the dictionaries of dict=train")
}

func addMeasureFlags(cmd *cobra.Command) {
	addWorkloadFlags(cmd)
	f, defaults := cmd.Flags(), configs.Defaults()
	f.StringSlice("symbols", defaults.Symbols, "symbol `kind`, or several: "+strings.Join(configs.SymbolKinds(), ", "))
	f.StringSlice("column", nil, "for numbers: a column's `name` or position from 1, several, or all")
	f.String("precision", "", "for numbers: a power of ten, such as `0.01` (default: the finest in the file)")
	f.String("decimal", "", "for numbers: the decimal `mark`, point or comma, where a file leaves it open")
	f.Bool("size-only", false, "skip timing, and use every core")
	f.String("subset", "", "measure a sample of this `size`, spread over all the data, and estimate the sizes")
	f.Duration("timeout", 0, "limit for one call of a plugin (default: 1m, plus 30s per MB)")
	f.String("memory-limit", "", "most memory for one plugin process and its children, as a `size` (default: none)")
	complete(cmd, "symbols", configs.SymbolKinds())
}

func addRunFlags(cmd *cobra.Command) {
	addMeasureFlags(cmd)
	cmd.Flags().Duration("time", configs.Defaults().Time, "usual time for a cell; a steady one stops sooner, and a slow one takes longer")
	cmd.Flags().Int("samples", 0, "processes to time in each direction (default: 2, or 1 for slow calls); they use all of --time")
}

func complete(cmd *cobra.Command, flag string, values []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

func suggestFlag(cmd *cobra.Command, err error) error {
	missing, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok || missing.GetSpecifiedShortnames() != "" {
		return configs.RedactError(err) // it quotes the argument
	}
	var names []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
	return spec.Unknown("flag", "--"+missing.GetSpecifiedName(), names)
}

// newOptions loads the suite. With no suite, data or plugin named, the default suite's settings hold too.
func newOptions(cmd *cobra.Command, data []string) (harness.Options, error) {
	name := cmd.Flag("config").Value.String()
	if name == "" && len(data) == 0 && !cmd.Flags().Changed("plugins") {
		name = "default"
	}
	suite, err := configs.Load(name, cmd.Flags(), data)
	if err != nil {
		return harness.Options{}, err
	}
	o := harness.Options{
		Suite:    *suite,
		Stdin:    cmd.InOrStdin(),
		Progress: stderrProgress(),
		Command:  append([]string{"entrobench"}, configs.RedactCommand(os.Args[1:])...),
		Version:  version(),
		ApprovePlugins: func(plugins []*results.Plugin) error {
			return errors.Join(refuseWithoutCoders(cmd.Flags(), plugins), refuseIdleSeed(cmd, suite, plugins))
		},
	}
	return o, refuseOverridden(cmd.Flags(), suite.SizeOnly && cmd.Name() != "pick") // which always times
}

func addResultsFlag(cmd *cobra.Command) *store.Target {
	to := &store.Target{Folder: stateFolder()}
	cmd.Flags().StringVarP(&to.Path, "output", "o", "", "results `file` to create (default: a new one in the user's state folder)")
	return to
}

func stateFolder() string { return filepath.Join(xdg.StateHome, "entrobench") }

// measureOptions are those of a command that stores its results and shows them.
// No export may go over a file that it reads or writes.
func measureOptions(cmd *cobra.Command, data []string, to *store.Target, out *output) (harness.Options, error) {
	o, err := newOptions(cmd, data)
	if err != nil {
		return o, err
	}
	o.Store = *to
	o.SaveDictionaries, _ = cmd.Flags().GetString("save-dict") // not every command has it
	o.ApproveInputs = out.check
	return o, out.check(to.Path, cmd.Flag("config").Value.String())
}
