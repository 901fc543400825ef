//go:build linux

package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/entrobench/entrobench/harness/testenv"
)

// A step is part of a GitHub workflow or action.
type step struct {
	Uses, Run string
	With, Env map[string]string
}

func (u *user) recipe(path string, into any) {
	u.Helper()
	text, err := os.ReadFile(filepath.Join(testenv.Root(), path))
	u.must(err)
	u.must(yaml.Unmarshal(text, into))
}

// pullRequest leaves the user in a clone of depth 1, of a change that makes a new plugin's files larger.
// It returns the commit before that.
func (u *user) pullRequest() (base string) {
	u.dir = u.path("origin")
	u.write("testdata/f", prose)
	u.run(0, "new", "mycoder")
	u.usesLibrary("mycoder/main.go", "", "1")
	u.commit()
	base = strings.TrimSpace(u.git("rev-parse", "HEAD"))
	u.usesLibrary("mycoder/main.go", "", "2")
	u.commit()
	u.git("clone", "--depth=1", "file://"+u.dir, "../clone")
	u.dir = u.path("../clone")
	u.env = append(u.env, "ENTROBENCH_SIZE_ONLY=1")
	return base
}

func TestGitHubRecipe(t *testing.T) {
	slow(t, "builds entrobench and a plugin")
	u := newUser(t)
	base := u.pullRequest()
	var workflow struct {
		Jobs map[string]struct{ Steps []step }
	}
	u.recipe("docs/recipes/github-check.yml", &workflow)
	call := workflow.Jobs["check"].Steps[1]
	folder, _, _ := strings.Cut(strings.TrimPrefix(call.Uses, "entrobench/entrobench/"), "@")
	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct{ Steps []step }
	}
	u.recipe(folder+"/action.yml", &action)

	run := action.Runs.Steps[1]
	for variable, expression := range run.Env {
		name := strings.TrimSuffix(strings.TrimPrefix(expression, "${{ inputs."), " }}")
		input, declared := action.Inputs[name]
		if !declared {
			t.Errorf("%s is no input", expression)
		}
		u.env = append(u.env, variable+"="+cmp.Or(call.With[name], input.Default))
	}
	runner := t.TempDir()
	u.env = append(u.env, "GITHUB_ACTION_PATH="+filepath.Join(testenv.Root(), folder),
		"RUNNER_TEMP="+runner, "GITHUB_STEP_SUMMARY="+runner+"/summary", "GITHUB_OUTPUT="+runner+"/output")
	u.shell(exitFailed, run.Run)
	u.contains(u.shell(0, "cat $GITHUB_STEP_SUMMARY"), "### FAIL", "base "+base[:12], "| 11,801 | 11,802 |", "--base-ref "+base)
	u.contains(u.shell(0, `. $GITHUB_OUTPUT; entrobench report "$results" || true`), "1 regressed")
}

func TestGitLabRecipe(t *testing.T) {
	slow(t, "builds entrobench and a plugin")
	u := newUser(t)
	// In a merged-results pipeline, the point at which the branch forked must not be the base.
	u.env = append(u.env, "CI_MERGE_REQUEST_TARGET_BRANCH_SHA="+u.pullRequest(), "CI_MERGE_REQUEST_DIFF_BASE_SHA=fork")
	u.env = append(u.env, "ENTROBENCH_REPOSITORY=file://"+testenv.Root())
	testenv.Need(t, "a git clone of entrobench", u.command("git", "-C", testenv.Root(), "rev-parse", "HEAD").Run())
	// With this flag, a build in another folder finds the cache of the tests' own.
	u.env = append(u.env, "TMPDIR="+t.TempDir(), "GOFLAGS=-trimpath")
	var pipeline map[string]struct{ Script []string }
	u.recipe("docs/recipes/gitlab-check.yml", &pipeline)
	script := pipeline["compression"].Script
	u.shell(exitFailed, strings.Join(script, "\n"))
	u.contains(u.read("check.xml"), "<failure", "size regressed")

	choice := script[slices.IndexFunc(script, func(line string) bool { return strings.HasPrefix(line, "base=") })]
	u.contains(u.shell(0, "CI_MERGE_REQUEST_TARGET_BRANCH_SHA=\n"+choice+"\necho $base"), "fork")
}

func TestShardRecipes(t *testing.T) {
	slow(t, "makes many runs")
	u := newUser(t)
	u.write("sweep.yaml", "data: ['gen:zipf:size=10KB,seed=1..4']\nplugins: [copy, huffman]\nsize-only: true")
	var workflow struct {
		Jobs map[string]struct{ Steps []step }
	}
	u.recipe("docs/recipes/github-shards.yml", &workflow)
	lines := func(job, shard string) (script string) {
		for _, s := range workflow.Jobs[job].Steps {
			script += strings.NewReplacer("${{ matrix.shard }}", shard, "go tool ", "").Replace(s.Run) + "\n"
		}
		return script
	}
	for _, shard := range []string{"1", "2", "3", "4"} {
		u.shell(0, lines("shard", shard))
	}
	u.contains(u.shell(0, "mkdir parts; mv part?.txt parts\n"+lines("merge", "")), "4 files")

	var job struct {
		Spec struct {
			Completions int
			Template    struct {
				Spec struct{ Containers []struct{ Args []string } }
			}
		}
	}
	u.recipe("docs/recipes/kubernetes-shards.yaml", &job)
	for index := range job.Spec.Completions {
		u.shell(0, fmt.Sprintf("JOB_COMPLETION_INDEX=%d\n", index)+job.Spec.Template.Spec.Containers[0].Args[0])
	}
	u.contains(u.shell(0, "entrobench merge part?.txt -o all.txt"), "4 files")
}
