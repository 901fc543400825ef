package harness

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/entrobench/entrobench/harness/internal/measure"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/gate"
	"github.com/entrobench/entrobench/results/store"
)

// writeProfiles writes a file for each plugin, direction and side, which callgrind_annotate and KCachegrind read.
func writeProfiles(dir string, check *gate.Check) error {
	stems := measure.Stems{}
	for _, p := range check.Profiles() {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
		stem := filepath.Join(dir, stems.New(fmt.Sprintf("%.40s.%s", p.Plugin, p.Direction)))
		for side, counts := range map[results.Side]map[string]int64{results.Base: p.Base, results.Head: p.Head} {
			text := []byte("# callgrind format\nevents: Ir\nfl=???\n")
			for _, name := range slices.Sorted(maps.Keys(counts)) {
				text = fmt.Appendf(text, "fn=%s\n0 %d\n", name, counts[name])
			}
			if err := store.Replace(fmt.Sprint(stem, ".", side, ".callgrind"), text); err != nil {
				return err
			}
		}
	}
	return nil
}
