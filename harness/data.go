package harness

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/harness/slurm"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show"
	"github.com/entrobench/entrobench/results/store"
)

// files returns what the plugins are to be measured on. outputs are the results files of this call. Any may be "".
func (s *session) files(ctx context.Context, plugins []*resolve.Plugin, outputs ...string) ([]*dataset.File, error) {
	training := slices.ContainsFunc(plugins, trains)
	if s.SaveDictionaries != "" && !training {
		return nil, errors.New("--save-dict has no effect: no plugin has dict=train")
	}
	files, err := s.findFiles(ctx, s.suite.Subset > 0, outputs...)
	if err == nil && s.suite.Subset > 0 {
		files, err = s.subsets(ctx, files)
	}
	if err == nil && training {
		files, err = s.holdOut(ctx, files)
	}
	return s.data.BySymbols(files), err
}

// byDataset keeps the order of first appearance.
func byDataset(files []*dataset.File) (groups [][]*dataset.File) {
	for _, f := range files {
		i := slices.IndexFunc(groups, func(g []*dataset.File) bool { return g[0].Dataset == f.Dataset })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], f)
	}
	return groups
}

// Of more than mostSearched files, those that are not sampled stay unread, even if entrobench may have written some.
const mostSearched = 1000

// findFiles resolves the data, without what entrobench itself wrote among it.
func (s *session) findFiles(ctx context.Context, sampled bool, outputs ...string) ([]*dataset.File, error) {
	files, err := s.data.Resolve(ctx)
	if err != nil {
		return nil, err
	}
	var written []string
	for _, path := range outputs {
		if path != "" {
			written = append(written, absolute(path))
		}
	}
	files, leftOut := withoutOwnFiles(files, s.suite, written, !sampled || len(files) <= mostSearched)
	if note := results.Listed("not measured, since entrobench wrote them", leftOut); note != nil {
		s.Progress.Note(note.Error())
	}
	if len(files) == 0 {
		return nil, errors.New("there is no data but entrobench's own files; to measure one, name it by itself")
	}
	var paths []string
	for _, f := range files {
		f.Name = results.NameWithoutHome(f.Name, f.Path)
		paths = append(paths, f.Path)
	}
	if err := s.approveInputs(paths); err != nil || !s.suite.Unpack {
		return files, err
	}
	s.Progress.Status("unpacking")
	return s.data.Unpack(ctx, files)
}

// withoutOwnFiles leaves out the results files that the command writes, whose absolute
// paths are in outputs, and with search the files of earlier commands that were found in a folder.
func withoutOwnFiles(
	files []*dataset.File, suite *configs.Suite, outputs []string, search bool,
) (kept []*dataset.File, leftOut []string) {
	// A file may be named by itself and lie in a named folder as well.
	named := map[string]bool{}
	for _, arg := range suite.Data {
		named[absolute(configs.Resolve(suite.DataDir, arg))] = true
	}
	for _, f := range files {
		foundInFolder := f.InFolder && !named[f.Path]
		switch {
		case slices.ContainsFunc(outputs, func(output string) bool { return servesOutput(f.Path, output) }):
			// It exists only because of this command, so nobody will miss it.
		case slices.Contains(outputs, f.Path) || search && foundInFolder && isOwnFile(f.Path):
			leftOut = append(leftOut, f.Name)
		default:
			kept = append(kept, f)
		}
	}
	slices.Sort(leftOut)
	return kept, slices.Compact(leftOut) // a file is there once for each kind of symbol
}

// servesOutput reports whether path is the lock of a results file, or among the
// shards and logs of the Slurm job that makes it.
func servesOutput(path, output string) bool {
	dir := filepath.Dir(path)
	isSiblingShard := dir == filepath.Dir(output) && strings.HasSuffix(dir, slurm.PartsSuffix)
	return path == output+store.LockSuffix || dir == output+slurm.PartsSuffix || isSiblingShard
}

// ownName matches saved dictionaries, and PLUGIN_on_FILE.cpu.pprof and the like. A long label leaves no room for the file.
var ownName = regexp.MustCompile(`(_on_|.{60}).*\.(cpu|heap)\.pprof$|\.(base|head)\.callgrind$|-[0-9a-f]{8}\.dict$`)

// isOwnFile reports whether path is a results file, its lock, a report, a profile,
// the log of a Slurm task, or where this command's output is redirected.
func isOwnFile(path string) bool {
	if ownName.MatchString(filepath.Base(path)) || slurm.IsLog(path) {
		return true
	}
	info, err := os.Stat(path)
	if err != nil {
		return false // its cells report the error
	}
	if store.StandardStream(info) != nil {
		return true
	}
	if locked, isLock := strings.CutSuffix(path, store.LockSuffix); isLock && info.Size() == 0 {
		return isResultsFile(locked)
	}
	start, _ := store.ReadStart(path) // as above
	return results.IsResults(start) || show.IsReport(start)
}

func isResultsFile(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	start, err := store.ReadStart(path)
	return err == nil && results.IsResults(start)
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}
