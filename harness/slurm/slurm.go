// Package slurm writes and submits the two batch scripts of a sharded run.
// Slurm does all the scheduling.
package slurm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
)

// A Job is one run, to be split into shards.
type Job struct {
	// Program and Output are absolute paths.
	Program, Output string
	// Args follow the flags that the script adds to entrobench run.
	Args    []string
	Shards  int
	Options []string // for sbatch
}

// PartsSuffix makes the name of the folder of shards and logs from that of the output.
const PartsSuffix = ".parts"

func (j *Job) parts() string { return j.Output + PartsSuffix }

// The run is in the background so that the shell hears of the time limit.
const arrayScript = `#!/bin/sh
#SBATCH --job-name=entrobench
#SBATCH --array=1-%[1]d
#SBATCH --nodes=1
#SBATCH --exclusive
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@30

part=%[2]s/$SLURM_ARRAY_TASK_ID.txt
before=$(cksum "$part" 2>/dev/null | cut -d' ' -f2)
%[3]s run --shard "$SLURM_ARRAY_TASK_ID/%[1]d" --resume -o "$part" %[4]s &
trap 'kill $!; wait $!' USR1
wait $!
status=$?

# 0 and 1 end a whole shard. After a kill or the time limit, go on in a new
# allocation: three times, and then for as long as the results grow.
if [ $status -gt 128 ] && { [ "${SLURM_RESTART_COUNT:-0}" -lt 3 ] || [ "$(wc -c <"$part")" -gt $((${before:-0} + 100)) ]; }; then
	scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
fi
exit $status
`

const mergeScript = `#!/bin/sh
#SBATCH --job-name=entrobench-merge

exec %s merge %s/*.txt -o %s
`

func (j *Job) scripts() (array, merge string) {
	program, parts := shellescape.Quote(j.Program), shellescape.Quote(j.parts())
	return fmt.Sprintf(arrayScript, j.Shards, parts, program, shellescape.QuoteCommand(j.Args)),
		fmt.Sprintf(mergeScript, program, parts, shellescape.Quote(j.Output))
}

func (j *Job) options(log string) []string {
	return append([]string{"--parsable", "--output=" + filepath.Join(strings.ReplaceAll(j.parts(), "%", "%%"), log)}, j.Options...)
}

var forArrayOnly = regexp.MustCompile(`^(?:--array|--dependency|-[ad])`)

func (j *Job) mergeOptions(arrayID string) []string {
	return append(slices.DeleteFunc(j.options("merge.log"), forArrayOnly.MatchString), "--dependency=afterany:"+arrayID)
}

// Describe returns both scripts, each followed by the command that would take it.
func (j *Job) Describe() string {
	command := func(options []string) string {
		return "# sbatch " + strings.ReplaceAll(shellescape.QuoteCommand(options), "\n", "\n# ") + "\n"
	}
	array, merge := j.scripts()
	return array + command(j.options("%a.log")) + "\n" + merge + command(j.mergeOptions("ARRAY"))
}

// Submit returns the two jobs' IDs. The merge runs however the array ends, so that it can name what is missing.
func (j *Job) Submit(ctx context.Context) (arrayID, mergeID string, err error) {
	if _, err := exec.LookPath("sbatch"); err != nil {
		return "", "", fmt.Errorf("submit needs Slurm: %w", err)
	}
	if err := os.MkdirAll(j.parts(), 0o755); err != nil {
		return "", "", err
	}
	array, merge := j.scripts()
	if arrayID, err = sbatch(ctx, array, j.options("%a.log")); err != nil {
		return "", "", err
	}
	if mergeID, err = sbatch(ctx, merge, j.mergeOptions(arrayID)); err != nil {
		err = fmt.Errorf("job %s runs the shards, but its merge was refused: %w", arrayID, err)
	}
	return arrayID, mergeID, err
}

func sbatch(ctx context.Context, script string, options []string) (id string, _ error) {
	cmd := exec.CommandContext(ctx, "sbatch", options...)
	cmd.Stdin = strings.NewReader(script)
	out, err := cmd.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = errors.New(strings.TrimSpace(string(failed.Stderr)))
	}
	id, _, _ = strings.Cut(strings.TrimSpace(string(out)), ";") // a cluster's name may follow
	return id, err
}
