package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/harness"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show"
)

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [DATA...]",
		Short: "Run plugins on data and rank them",
		Long: `Run plugins on data and rank them by bits per symbol, with their speeds.

DATA is a file, a folder, - for standard input, a corpus (canterbury, calgary/book1)
or a generated source (gen:markov:order=2,size=1MB). With none, the default suite runs.`,
		Example: `  entrobench run
  entrobench run canterbury -p zstd:level=1..4 -p brotli
  entrobench run logs/ --block 4KiB --size-only --format csv`,
	}
	addRunFlags(cmd)
	f, to := cmd.Flags(), addResultsFlag(cmd)
	profiles := f.String("profile", "", "`folder` for CPU and heap profiles of Go plugins, taken after the run")
	shard := f.String("shard", "", "measure only part `K/N` of the plan, for merge to join")
	f.BoolVar(&to.resume, "resume", false, "go on with the file named by -o, and measure only what it lacks")
	out := addOutputFlags(cmd, show.Run(&results.Run{}))
	out.addNeeds(cmd)

	cmd.RunE = func(cmd *cobra.Command, data []string) error {
		number, of, err := parseShard(*shard)
		if err != nil {
			return err
		}
		if *profiles != "" {
			if err := checkFolder(*profiles); err != nil {
				return fmt.Errorf("--profile: %w", err)
			}
		}
		plan := func(s session) (*results.Run, []harness.Pair, error) {
			pairs, err := s.plan(cmd, out)
			run := &results.Run{Header: s.header(cmd.Context(), pairs)}
			if of > 0 {
				pairs, run.Shard = s.Shard(pairs, number, of)
				run.Planned = len(pairs)
			}
			return run, pairs, err
		}
		return measureAndShow(cmd, data, to, out, plan, func(s session, pairs []harness.Pair) error {
			if *profiles == "" {
				return nil
			}
			return s.Profile(cmd.Context(), pairs, *profiles, s.reportProfile)
		})
	}
	return cmd
}

const maxShards = 100_000

// parseShard returns zeros for "".
func parseShard(text string) (number, of int, _ error) {
	_, err := fmt.Sscanf(text+"\n", "%d/%d\n", &number, &of)
	if text != "" && (err != nil || number < 1 || number > of || of > maxShards) {
		return 0, 0, fmt.Errorf("--shard %s is not K/N, with K from 1 to N and N at most %d", text, maxShards)
	}
	return number, of, nil
}

// A planner returns a run without cells, and the pairs to measure into it.
type planner func(session) (*results.Run, []harness.Pair, error)

// measureAndShow shows what was measured even if the run ends early. after may be nil.
func measureAndShow(cmd *cobra.Command, data []string, to *resultsFile, out *output, plan planner, after func(session, []harness.Pair) error) error {
	defer to.release()
	if err := errors.Join(to.claim(cmd.Context()), out.check(to.path)); err != nil {
		return err
	}
	return withHost(cmd, data, func(s session) error {
		run, pairs, err := plan(s)
		if err != nil {
			return err
		}
		if err = s.record(cmd.Context(), run, pairs, to, s.Run); err != nil && len(run.Cells) == 0 {
			return err
		}
		if err = errors.Join(err, out.write(cmd, show.Stored(run))); err == nil && after != nil {
			err = after(s, pairs)
		}
		if err == nil && run.Failures() > 0 {
			return errFailed
		}
		return err
	})
}

func (s session) reportProfile(stem string, err error) {
	if err != nil {
		s.progress.printf("no profile %s: %v", filepath.Base(stem), err)
	} else {
		s.progress.printf("go tool pprof %s  # or .heap.pprof", shellescape.Quote(stem+".cpu.pprof"))
	}
}

// plan resolves plugins before data, so that a mistyped name costs no download.
func (s session) plan(cmd *cobra.Command, out *output) ([]harness.Pair, error) {
	plugins, err := s.Plugins(cmd.Context())
	if err != nil {
		return nil, err
	}
	if err := checkAgainstPlugins(cmd, out, plugins); err != nil {
		return nil, err
	}
	files, err := s.files(cmd, out)
	return harness.Pairs(plugins, files), err
}

// checkAgainstPlugins refuses flags that none of the plugins heeds, and exports over their files.
func checkAgainstPlugins(cmd *cobra.Command, out *output, plugins []*harness.Plugin) error {
	if err := refuseWithoutCoders(cmd.Flags(), harness.Records(plugins)); err != nil {
		return err
	}
	return out.check(harness.Paths(plugins)...)
}
