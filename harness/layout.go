package harness

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/entrobench/entrobench/harness/dataset"
)

// layouts holds another link of each executable that the host built. The order
// of functions alone can move a coder's speed by several percent, so each pair
// of samples gets its own.
type layouts map[*Executable]*Executable

func (h *Host) relink(ctx context.Context, executables []*Executable) (layouts, error) {
	linked, flag := layouts{}, fmt.Sprint("-randlayout=", 1+rand.Int32())
	var mu sync.Mutex
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, e := range executables {
		if e.source == nil || slices.Index(executables, e) < i {
			continue
		}
		group.Go(func() error {
			again, err := h.build(ctx, e.source, flag)
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			linked[e] = again
			return nil
		})
	}
	return linked, group.Wait()
}

func (l layouts) of(e *Executable) *Executable { return cmp.Or(l[e], e) }

func (l layouts) remove() {
	for _, e := range l {
		_ = os.RemoveAll(filepath.Dir(e.path)) // the whole folder goes at the end
	}
}

// sourcesUnchanged builds each package once more, since every layout was linked from its source as it then was.
func (h *Host) sourcesUnchanged(ctx context.Context) error {
	for _, e := range h.executables {
		if e.source == nil || strings.HasPrefix(e.source.dir, h.launcher.Scratch) {
			continue
		}
		again, err := h.build(ctx, e.source.afresh())
		if err != nil {
			return err
		}
		if sum, err := dataset.SHA256(ctx, again.path); err != nil || sum != e.Build.SHA256 {
			return cmp.Or(err, fmt.Errorf("the code in %s changed during the check", e.source.dir))
		}
	}
	return nil
}
