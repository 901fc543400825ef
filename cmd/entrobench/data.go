package main

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness/dataset"
	"github.com/entrobench/entrobench/harness/slurm"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show"
)

// files resolves the data, none of which an export may replace.
func (s session) files(cmd *cobra.Command, out *output) ([]*dataset.File, error) {
	files, err := s.data(cmd)
	if err != nil {
		return nil, err
	}
	own := []string{cmd.Flag("config").Value.String()}
	for _, f := range files {
		own = append(own, f.Path)
	}
	return files, out.check(own...)
}

// data resolves the data, without what entrobench itself wrote among it.
func (s session) data(cmd *cobra.Command) ([]*dataset.File, error) {
	files, err := s.Resolver(cmd.InOrStdin()).Resolve(cmd.Context())
	if err != nil {
		return nil, err
	}
	var outputs []string
	for _, name := range []string{"output", "baseline"} {
		if cmd.Flags().Changed(name) {
			outputs = append(outputs, absolute(cmd.Flag(name).Value.String()))
		}
	}
	files, leftOut := withoutOwnFiles(files, s.Suite, outputs)
	if note := results.Listed("not measured, since entrobench wrote them", leftOut); note != nil {
		s.progress.Note(note.Error())
	}
	if len(files) == 0 {
		return nil, errors.New("there is no data but entrobench's own files; to measure one, name it by itself")
	}
	for _, f := range files {
		f.Name = results.NameWithoutHome(f.Name, f.Path)
	}
	return files, nil
}

// withoutOwnFiles leaves out the results files that the command writes, whose absolute
// paths are in outputs, and the files of earlier commands that were found in a folder.
func withoutOwnFiles(
	files []*dataset.File, suite *configs.Suite, outputs []string,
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
		case slices.Contains(outputs, f.Path) || foundInFolder && isOwnFile(f.Path):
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
	return path == output+lockSuffix || dir == output+slurm.PartsSuffix || isSiblingShard
}

// profileName matches PLUGIN_on_FILE.cpu.pprof and the like. A long label leaves no room for the file.
var profileName = regexp.MustCompile(`(_on_|.{60}).*\.(cpu|heap)\.pprof$`)

// isOwnFile reports whether path is a results file, its lock, a report, a profile,
// the log of a Slurm task, or where this command's output is redirected.
func isOwnFile(path string) bool {
	if profileName.MatchString(filepath.Base(path)) || slurm.IsLog(path) {
		return true
	}
	info, err := os.Stat(path)
	if err != nil {
		return false // its cells report the error
	}
	if standardStream(info) != nil {
		return true
	}
	if locked, isLock := strings.CutSuffix(path, lockSuffix); isLock && info.Size() == 0 {
		return isResultsFile(locked)
	}
	start, _ := readStart(path) // as above
	return results.IsResults(start) || show.IsReport(start)
}

func isResultsFile(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	start, err := readStart(path)
	return err == nil && results.IsResults(start)
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}
