package main

import (
	"errors"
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
	"github.com/entrobench/entrobench/results"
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
		if job.Shards < 1 || job.Shards > maxShards {
			return fmt.Errorf("--shards is out of range (1 to %d)", maxShards)
		}
		if _, err := os.Lstat(job.Output); err == nil {
			return fmt.Errorf("%s exists, and results are never written over a file", job.Output)
		}
		if job.Program, err = os.Executable(); err != nil {
			return err
		}
		if job.Output, err = filepath.Abs(job.Output); err != nil {
			return err
		}
		return withHost(cmd, data, func(s session) error {
			if slices.Contains(s.Suite.Data, "-") {
				return errors.New("nodes cannot read standard input; save it to a file")
			}
			job.Args, job.Env = taskArgs(shared, s.Suite, data)
			// Mistakes show here and not on each node, and corpora are fetched once.
			plugins, err := s.Plugins(cmd.Context())
			if err != nil {
				return err
			}
			if err := refuseWithoutCoders(cmd.Flags(), harness.Records(plugins)); err != nil {
				return err
			}
			if *dryRun {
				_, err = fmt.Fprint(cmd.OutOrStdout(), job.Describe())
				return err
			}
			files, err := s.data(cmd)
			if err != nil {
				return err
			}
			job.Shards = min(job.Shards, len(plugins)*len(files))
			if err := s.sameParts(harness.Pairs(plugins, files), job); err != nil {
				return err
			}
			array, merge, err := job.Submit(cmd.Context())
			if err == nil {
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "Job %s runs %d shards, and job %s then merges them into %s\n", array, job.Shards, merge, job.Output)
			}
			return err
		})
	}
	return cmd
}

// sameParts refuses the shards of another plan, which no task could resume.
func (s session) sameParts(pairs []harness.Pair, job slurm.Job) error {
	now := &results.Run{Header: results.Header{SizeOnly: s.Suite.SizeOnly, Threads: s.Suite.Threads}}
	_, now.Shard = s.Shard(pairs, 1, job.Shards)
	now.HideHome()
	parts, _ := results.ReadParts([]string{job.Output + slurm.PartsSuffix}) // there may be none
	for _, p := range parts {
		if p.Shard == nil || p.PlanID() != now.PlanID() {
			return fmt.Errorf("%s is from another plan; submit that again, or name another -o", p.Name)
		}
	}
	return nil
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
