package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const module = "github.com/entrobench/entrobench"

// A lab is a folder with entrobench and a module of planted plugins. They are
// built once, so that all trials measure one version.
type lab struct {
	corpora, dir string
	// stepShare is the share of each coder's instructions that one planted step adds.
	stepShare map[string]float64
}

func newLab(ctx context.Context, corpora, dir string) (_ *lab, err error) {
	l := &lab{stepShare: map[string]float64{}}
	if l.corpora, err = filepath.Abs(corpora); err != nil {
		return nil, err
	}
	if l.dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	if _, err := os.Stat(l.path("entrobench")); err == nil {
		return l, nil
	}
	source, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}", module).Output()
	if err != nil {
		return nil, fmt.Errorf("run this in a clone of entrobench: %w", err)
	}
	if err := errors.Join(os.RemoveAll(l.path("source")), os.CopyFS(l.path("source"), os.DirFS(strings.TrimSpace(string(source))))); err != nil {
		return nil, err
	}
	if err := errors.Join(l.writePlugin("base", ""), l.build(ctx, "./base", "base")); err != nil {
		return nil, err
	}
	return l, l.build(ctx, "./cmd/entrobench", "entrobench")
}

func (l *lab) path(name string) string { return filepath.Join(l.dir, name) }

func (l *lab) build(ctx context.Context, pkg, name string) error {
	_, err := l.exec(ctx, "go", "build", "-buildvcs=false", "-ldflags=-s", "-o", l.path(name), pkg)
	return err
}

func (l *lab) exec(ctx context.Context, program string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = l.path("source")
	out, err := cmd.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%w: %s", err, failed.Stderr)
	}
	return out, err
}

// writePlugin writes a main package that imports a package of this code. That
// is linked before the coders, so its size moves them.
func (l *lab) writePlugin(name, code string) error {
	dir := l.path("source/" + name)
	main := fmt.Sprintf(`package main

import (
	_ "%[1]s/%[2]s/edit"
	"%[1]s/cmd/calibrate/planted"
	"%[1]s/sdk"
)

func main() { sdk.Serve(planted.Plugin) }
`, module, name)
	return errors.Join(os.MkdirAll(dir+"/edit", 0o755), os.WriteFile(dir+"/main.go", []byte(main), 0o644),
		os.WriteFile(dir+"/edit/edit.go", []byte("package edit\n"+code), 0o644))
}

// unrelatedCode runs only at the start, and has a size that depends on the seed.
func unrelatedCode(seed int) string {
	r := rand.New(rand.NewPCG(uint64(seed), 0))
	code := "var Table [256]int\nfunc init() { for i := range Table {\n"
	for range 1 + r.IntN(300) {
		code += fmt.Sprintf("Table[%d] += Table[i] * %d\n", r.IntN(256), r.IntN(1000))
	}
	return code + "}}\n"
}

// specs returns the two sides of a trial.
func (l *lab) specs(ctx context.Context, t *trial) (base, head string, err error) {
	base, head = l.path("base"), l.path("base")
	if t.build != same {
		err = l.writePlugin("head", unrelatedCode(t.number))
		base, head = "./base", "./head"
	}
	if t.build == editedExe && err == nil {
		err = l.build(ctx, "./head", "head")
		base, head = l.path("base"), l.path("head")
	}
	spec := func(path, params string) string {
		return path + ":as=planted,coder=" + strings.TrimSuffix(t.coder+","+params, ",")
	}
	// A setting that changes nothing keeps check from passing equal sides untimed.
	params := cmp.Or(t.head, "every=2")
	if t.planted > 0 && err == nil {
		params, err = l.plant(ctx, t, spec(base, ""))
	}
	return spec(base, t.base), spec(head, params), err
}

// plant returns the parameter that adds the trial's share of instructions to a coder, by counting what a trial dose adds.
func (l *lab) plant(ctx context.Context, t *trial, base string) (string, error) {
	const dose = 10000
	if l.stepShare[t.coder] == 0 {
		out, err := l.measure(ctx, "dose.txt", "check", filepath.Join(l.corpora, t.file), "--base", base, "--head", fmt.Sprint(base, ",steps=", dose),
			"--instructions", "--instructions-threshold=100%", "--size-only")
		var doc struct {
			Totals [1]struct {
				Change float64 `json:"encode_instructions_change"`
			}
		}
		if err := errors.Join(err, json.Unmarshal(out, &doc)); err != nil {
			return "", err
		}
		l.stepShare[t.coder] = doc.Totals[0].Change / dose
	}
	return fmt.Sprintf("steps=%.0f", t.planted/l.stepShare[t.coder]), nil
}

// measure runs entrobench into a results file of that name.
func (l *lab) measure(ctx context.Context, name string, args ...string) ([]byte, error) {
	if err := os.RemoveAll(l.path(name)); err != nil {
		return nil, err
	}
	return l.exec(ctx, l.path("entrobench"), append(args, "-o", l.path(name), "--format=json")...)
}

func (l *lab) run(ctx context.Context, t *trial) error {
	base, head, err := l.specs(ctx, t)
	if err != nil {
		return err
	}
	if t.loaded {
		defer startLoad()()
	}
	data, start := filepath.Join(l.corpora, t.file), time.Now()
	args := []string{"check", data, "--base", base, "--head", head, fmt.Sprintf("--threshold=%v%%", t.threshold), fmt.Sprint("--instructions=", t.counted)}
	out, err := l.measure(ctx, t.name()+".txt", args...)
	t.Outcome.Seconds = time.Since(start).Seconds()
	var doc struct {
		Verdict string
		Cells   []struct{ Status, Error string }
	}
	if json.Unmarshal(out, &doc) != nil {
		return fmt.Errorf("no verdict: %w", err)
	}
	for _, c := range doc.Cells {
		if c.Status != "ok" {
			return errors.New(c.Error)
		}
	}
	exit, _ := errors.AsType[*exec.ExitError](err)
	t.Outcome.Failed = exit != nil && exit.ExitCode() == 1
	t.Outcome.Undecided = doc.Verdict == "undecided"
	if !t.sequential {
		return nil
	}
	return l.sequential(ctx, t, data, base, head)
}

// sequential takes ten samples of the base and then ten of the head, and applies benchstat's test.
func (l *lab) sequential(ctx context.Context, t *trial, data, base, head string) error {
	const startCost = 0.2 // seconds, for the twenty processes of one side
	perSide := fmt.Sprintf("--time=%.3fs", max(0.8*(t.Outcome.Seconds/2-startCost), 0.1))
	for _, side := range [][2]string{{"old.txt", base}, {"new.txt", head}} {
		if _, err := l.measure(ctx, side[0], "run", data, "-p", side[1], "--samples=10", perSide); err != nil {
			return err
		}
	}
	out, err := l.exec(ctx, l.path("entrobench"), "compare", l.path("old.txt"), l.path("new.txt"), "--format=json")
	var doc struct{ Changes []map[string]any }
	if err := errors.Join(err, json.Unmarshal(out, &doc)); err != nil {
		return err
	}
	for _, direction := range []string{"encode", "decode"} {
		p, speedUp := doc.Changes[0][direction+"_p"].(float64), doc.Changes[0][direction+"_speed_change"].(float64)
		if slowdown := 100 * (1/(1+speedUp) - 1); p < 0.05 && slowdown > 0 {
			t.Outcome.Sequential = true
			t.Outcome.SequentialPast = t.Outcome.SequentialPast || slowdown > t.threshold
		}
	}
	return nil
}
