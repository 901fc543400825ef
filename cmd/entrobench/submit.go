package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness"
	"github.com/entrobench/entrobench/harness/slurm"
)

func submitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "submit [DATA...] -o FILE",
		Short: "Run a suite on Slurm, as a job array and a merge",
		Long: `Submit a run to Slurm. The nodes must see this program, the current folder, the
data and the cache at the same paths. Shards and logs go in FILE.parts; submitting
again goes on with them.`,
		Example: "  entrobench submit -c sweep.yaml -o sweep.txt --shards 20 --sbatch=--partition=long --sbatch=--time=12:00:00",
	}
	addRunFlags(cmd)
	shared := pflag.NewFlagSet("", pflag.ContinueOnError)
	shared.AddFlagSet(cmd.Flags())
	var job slurm.Job
	cmd.Flags().StringVarP(&job.Output, "output", "o", "", "results `file` for the merge to create")
	cmd.Flags().IntVar(&job.Shards, "shards", 8, "tasks in the array, or fewer if there are fewer cells")
	cmd.Flags().StringArrayVar(&job.Options, "sbatch", nil, "`option` for sbatch, as one word such as --time=60; repeatable")
	dryRun := cmd.Flags().Bool("dry-run", false, "print the scripts, and submit nothing")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))

	cmd.RunE = func(cmd *cobra.Command, data []string) (err error) {
		if job.Program, err = os.Executable(); err != nil {
			return err
		}
		if job.Output, err = filepath.Abs(job.Output); err != nil {
			return err
		}
		o, err := newOptions(cmd, data)
		if err != nil {
			return err
		}
		job.Args, job.Env = taskArgs(shared, &o.Suite, data)
		done, err := harness.Submit(cmd.Context(), harness.SubmitOptions{Options: o, Job: job, DryRun: *dryRun})
		if err != nil {
			return err
		}
		stderrProgress().clear()
		text := job.Describe()
		if !*dryRun {
			const submitted = "Job %s runs %d shards, and job %s then merges them into %s\n"
			text = fmt.Sprintf(submitted, done.ArrayID, done.Shards, done.MergeID, job.Output)
		}
		_, err = fmt.Fprint(cmd.OutOrStdout(), text)
		return err
	}
	return cmd
}

// taskArgs returns the arguments and variables that make a task repeat this command's settings.
func taskArgs(flags *pflag.FlagSet, suite *configs.Suite, data []string) (args, env []string) {
	// The build runs once, in submit. The tasks share a folder, and would build over each other.
	if suite.Build != "" || flags.Changed("build") {
		args = append(args, "--build=")
	}
	// A mirror's address may hold a password, and others can read a node's command lines.
	if flags.Changed("mirror") {
		env = append(env, configs.EnvPrefix+"MIRROR="+suite.Mirror)
	}
	return slices.Concat(args, given(flags, "build", "mirror"), []string{"--"}, data), env
}

// given returns the flags that were set, as arguments.
func given(flags *pflag.FlagSet, except ...string) (args []string) {
	flags.VisitAll(func(f *pflag.Flag) {
		if !f.Changed || slices.Contains(except, f.Name) {
			return
		}
		values := []string{f.Value.String()}
		if list, ok := f.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			if f.Value.Type() == "stringSlice" { // which is read as CSV
				value = `"` + strings.ReplaceAll(value, `"`, `""`) + `"`
			}
			args = append(args, "--"+f.Name+"="+value)
		}
	})
	return args
}
