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

	"github.com/entrobench/entrobench/configs"
)

// A Job is one run, to be split into shards.
type Job struct {
	// Program and Output are absolute paths.
	Program, Output string
	// Args follow the flags that the script adds to entrobench run.
	Args []string
	// Env holds the NAME=value settings that are too secret for a script. sbatch
	// passes its environment on to the tasks.
	Env     []string
	Shards  int
	Options []string // for sbatch
}

// PartsSuffix makes the name of the folder of shards and logs from that of the output.
const PartsSuffix = ".parts"

func (j *Job) parts() string { return j.Output + PartsSuffix }

var logName = regexp.MustCompile(`^(?:\d+|merge)\.log$`)

// IsLog reports whether path is named as the log of a task or a merge is.
func IsLog(path string) bool {
	return strings.HasSuffix(filepath.Dir(path), PartsSuffix) && logName.MatchString(filepath.Base(path))
}

// The run is in the background so that the shell hears of the time limit.
const arrayScript = `#!/bin/sh
#SBATCH --job-name=entrobench
#SBATCH --array=1-%[1]d
#SBATCH --nodes=1
#SBATCH --exclusive%[5]s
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

var memoryOption = regexp.MustCompile(`^--mem(?:-per-[cg]pu)?(?:=|$)`)

// memoryRequest asks for all of the node's memory, which --exclusive does not
// grant. It gives way to the user's request, since sbatch refuses two kinds at once.
func (j *Job) memoryRequest() string {
	if slices.ContainsFunc(j.Options, memoryOption.MatchString) {
		return ""
	}
	return "\n#SBATCH --mem=0"
}

func (j *Job) scripts() (array, merge string) {
	program, parts := shellescape.Quote(j.Program), shellescape.Quote(j.parts())
	return fmt.Sprintf(arrayScript, j.Shards, parts, program, shellescape.QuoteCommand(j.Args), j.memoryRequest()),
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
// Addresses are shown without their secrets.
func (j *Job) Describe() string {
	shown := *j
	shown.Args = redacted(j.Args)
	array, merge := shown.scripts()
	return array + describeCommand(j.Env, j.options("%a.log")) + "\n" +
		merge + describeCommand(nil, j.mergeOptions("ARRAY"))
}

// describeCommand returns a call of sbatch as a comment.
func describeCommand(env, options []string) string {
	words := append([]string{"sbatch"}, options...)
	if len(env) > 0 {
		words = slices.Concat([]string{"env"}, env, words)
	}
	command := shellescape.QuoteCommand(redacted(words))
	return "# " + strings.ReplaceAll(command, "\n", "\n# ") + "\n"
}

func redacted(words []string) (shown []string) {
	for _, word := range words {
		shown = append(shown, configs.Redact(word))
	}
	return shown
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
	if arrayID, err = sbatch(ctx, array, j.options("%a.log"), j.Env); err != nil {
		return "", "", err
	}
	if mergeID, err = sbatch(ctx, merge, j.mergeOptions(arrayID), nil); err != nil {
		err = fmt.Errorf("job %s runs the shards, but its merge was refused: %w", arrayID, err)
	}
	return arrayID, mergeID, err
}

func sbatch(ctx context.Context, script string, options, env []string) (id string, _ error) {
	cmd := exec.CommandContext(ctx, "sbatch", options...)
	cmd.Env = append(os.Environ(), env...)
	cmd.Stdin = strings.NewReader(script)
	out, err := cmd.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = errors.New(strings.TrimSpace(string(failed.Stderr)))
	}
	id, _, _ = strings.Cut(strings.TrimSpace(string(out)), ";") // a cluster's name may follow
	return id, err
}
