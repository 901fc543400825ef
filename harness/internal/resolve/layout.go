package resolve

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/entrobench/entrobench/harness/internal/dataset"
)

// Relink links the executables that the host built once more, with their
// functions in an order that the seed sets. Later starts use these links. The
// order alone can move a coder's speed by several percent, so each pair of
// samples gets its own.
func (r *Resolver) Relink(ctx context.Context, plugins []*Plugin, seed int32) error {
	for _, e := range r.layouts {
		_ = os.RemoveAll(filepath.Dir(e.path)) // the whole folder goes at the end
	}
	var originals []*Executable
	for _, p := range plugins {
		if p.Relinkable && !slices.Contains(originals, p.exe) {
			originals = append(originals, p.exe)
		}
	}
	links := make([]*Executable, len(originals))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, e := range originals {
		group.Go(func() (err error) {
			links[i], err = r.build(ctx, e.source, "-s", fmt.Sprint("-randlayout=", seed))
			return err
		})
	}
	r.layouts = map[*Executable]*Executable{}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, e := range originals {
		r.layouts[e] = links[i]
	}
	return nil
}

// SourcesUnchanged builds each package once more if it was linked again, since
// every layout was linked from its source as it then was.
func (r *Resolver) SourcesUnchanged(ctx context.Context) error {
	if r.layouts == nil {
		return nil
	}
	for _, e := range r.executables {
		if e.source == nil || strings.HasPrefix(e.source.dir, r.launcher.Scratch) {
			continue
		}
		again, err := r.build(ctx, e.source.afresh())
		if err != nil {
			return err
		}
		if sum, err := dataset.SHA256(ctx, again.path); err != nil || sum != e.Build.SHA256 {
			return cmp.Or(err, fmt.Errorf("the code in %s changed during the check", e.source.dir))
		}
	}
	return nil
}
