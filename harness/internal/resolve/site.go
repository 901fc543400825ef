package resolve

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness/internal/gitref"
)

// A site says where the paths in a spec lead.
type site struct {
	// dir is where relative paths start.
	dir string
	// tree, if set, stands for the repository that it is a copy of.
	tree *gitref.Tree
	// borrows lets a parameter name the original of a file that the tree lacks.
	borrows bool
}

// path returns the absolute path that a typed one stands for.
func (s site) path(typed string) string {
	path := configs.Resolve(s.dir, typed)
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if s.tree == nil {
		return path
	}
	return s.tree.Place(path)
}

// file is path for a parameter.
func (s site) file(typed string) string {
	if _, err := os.Stat(s.path(typed)); err != nil && s.borrows {
		return site{dir: s.dir}.path(typed)
	}
	return s.path(typed)
}

// text moves the absolute paths within a text, such as a tool's command.
func (s site) text(value string) string {
	if s.tree == nil || s.borrows {
		return value
	}
	return strings.ReplaceAll(value, s.tree.Root+string(filepath.Separator), s.tree.Copy+string(filepath.Separator))
}

// workDir is what stands for the current folder, where the relative paths within a text start.
func (s site) workDir() string {
	if s.tree == nil || s.borrows {
		return ""
	}
	dir := site{tree: s.tree}.path(".")
	_ = os.MkdirAll(dir, 0o755) // it may be new since the ref; any error shows at the plugin's start
	return dir
}

// runBuild runs the suite's build command, if it has one, in the site's tree.
func (r *Resolver) runBuild(ctx context.Context, at site) error {
	if r.suite.Build == "" {
		return nil
	}
	r.progress.Status("building: " + r.suite.Build)
	command := at.text(r.suite.Build)
	shell := []string{"sh", "-c", command}
	if runtime.GOOS == "windows" {
		shell = []string{"cmd", "/C", command}
	}
	printed, err := r.launcher.Run(ctx, site{tree: at.tree}.path(r.suite.BuildDir), at.tree.Environ(), shell)
	if err != nil {
		return fmt.Errorf("the build command %q failed: %w\n%s", r.suite.Build, err, printed)
	}
	return nil
}
