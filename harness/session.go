package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/adrg/xdg"
	"golang.org/x/sync/semaphore"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/harness/internal/measure"
	"github.com/entrobench/entrobench/harness/internal/process"
	"github.com/entrobench/entrobench/harness/internal/quiet"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/store"
)

// A session holds the parts that one call works with.
type session struct {
	Options
	// suite is Options.Suite, checked.
	suite        *configs.Suite
	machine      *results.Machine
	file         *store.File
	launcher     *process.Launcher
	resolver     *resolve.Resolver
	data         *dataset.Resolver
	bench        *measure.Bench
	dictionaries dictionaries
}

// A role says what to take of a name that is both an estimator and an encoder, if its spec does not.
type role bool

const (
	firstOffered role = false
	encoderFirst role = true
)

// machineShares makes the calls of one program wait for each other: a call that
// may time takes all the shares, and one for sizes takes one.
var machineShares = semaphore.NewWeighted(math.MaxInt32)

// withSession leaves no process, temporary file or lock behind.
func withSession(ctx context.Context, o Options, r role, work func(*session) error) (err error) {
	s := &session{Options: o, machine: thisMachine()}
	s.Progress = cmp.Or[Progress](o.Progress, silent{})
	if s.suite, err = o.Suite.Checked(); err != nil {
		return err
	}
	shares := int64(math.MaxInt32)
	if s.suite.SizeOnly {
		shares = 1
	}
	if err := machineShares.Acquire(ctx, shares); err != nil {
		return err
	}
	defer machineShares.Release(shares)

	if o.SaveDictionaries != "" {
		if err := store.CheckFolder(o.SaveDictionaries); err != nil {
			return fmt.Errorf("--save-dict: %w", err)
		}
	}
	if s.file, err = store.Claim(ctx, o.Store); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.file.Close()) }()

	limits := process.Limits{Threads: slices.Max(s.suite.Threads), Memory: int64(s.suite.MemoryLimit), Timeout: s.suite.Timeout}
	if s.launcher, err = process.NewLauncher(limits); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.launcher.Close()) }()

	s.resolver = resolve.New(s.suite, s.launcher, s.Progress, r == encoderFirst)
	cores := quiet.NewFinder(limits.Threads)
	defer cores.Close()
	s.bench = &measure.Bench{Starter: s.resolver, Cores: cores, Limits: limits, Scratch: s.launcher.Scratch}
	s.data = &dataset.Resolver{
		Suite:   s.suite,
		Store:   corpusStore(s.suite, s.Progress),
		Scratch: s.launcher.Scratch,
		Stdin:   cmp.Or[io.Reader](o.Stdin, os.Stdin),
		Note:    s.Progress.Note,
	}
	return work(s)
}

func corpusStore(suite *configs.Suite, progress Progress) *dataset.Store {
	dir := cmp.Or(suite.Cache, filepath.Join(xdg.CacheHome, "entrobench"))
	return &dataset.Store{Dir: dir, Mirror: suite.Mirror, Progress: progress.Download}
}

// plugins resolves the suite's plugins. They come before the data, so that a mistyped name costs no download.
func (s *session) plugins(ctx context.Context) ([]*resolve.Plugin, error) {
	plugins, err := s.resolver.Plugins(ctx)
	if err != nil {
		return nil, err
	}
	return plugins, s.approve(plugins)
}

func (s *session) approve(plugins []*resolve.Plugin) error {
	if s.ApprovePlugins != nil {
		if err := s.ApprovePlugins(resolve.Records(plugins)); err != nil {
			return err
		}
	}
	var paths []string
	for _, p := range plugins {
		paths = append(paths, p.Paths()...)
	}
	return s.approveInputs(paths)
}

func (s *session) approveInputs(paths []string) error {
	if s.ApproveInputs == nil {
		return nil
	}
	return s.ApproveInputs(paths...)
}
