package harness

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// cpuQuota returns the cores' worth of time that the tightest control group
// above this process allows, or 0 if none sets a limit.
func cpuQuota(root fs.FS) (cores float64) {
	read := func(parts ...string) string {
		text, _ := fs.ReadFile(root, path.Join(parts...)) // a missing file sets no limit
		return strings.TrimSpace(string(text))
	}
	for line := range strings.Lines(read("proc/self/cgroup")) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(fields) < 3 {
			continue
		}
		controllers, group := fields[1], fields[2]
		if controllers != "" && !slices.Contains(strings.Split(controllers, ","), "cpu") {
			continue
		}
		// A container may see its own group as the root, so every level is tried.
		for below := ""; group != below; group, below = path.Dir(group), group {
			dir := path.Join("sys/fs/cgroup", controllers, group)
			limit := read(dir, "cpu.max")
			if controllers != "" { // version 1
				limit = read(dir, "cpu.cfs_quota_us") + " " + read(dir, "cpu.cfs_period_us")
			}
			var quota, period float64
			_, err := fmt.Sscan(limit, &quota, &period)
			if err == nil && quota > 0 && period > 0 && (cores == 0 || quota/period < cores) {
				cores = quota / period
			}
		}
	}
	return cores
}
