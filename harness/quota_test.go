package harness

import (
	"testing"
	"testing/fstest"
)

func TestCPUQuota(t *testing.T) {
	for name, test := range map[string]struct {
		files map[string]string
		cores float64
	}{
		"no control group": {},
		"no limit": {files: map[string]string{
			"proc/self/cgroup":      "0::/\n",
			"sys/fs/cgroup/cpu.max": "max 100000\n",
		}},
		"a tighter parent": {cores: 0.5, files: map[string]string{
			"proc/self/cgroup":              "0::/pod/job\n",
			"sys/fs/cgroup/pod/cpu.max":     "50000 100000\n",
			"sys/fs/cgroup/pod/job/cpu.max": "200000 100000\n",
		}},
		"version 1, seen from a container": {cores: 1.5, files: map[string]string{
			"proc/self/cgroup":                            "5:memory:/box\n4:cpu,cpuacct:/box\n",
			"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us":  "150000\n",
			"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us": "100000\n",
		}},
	} {
		root := fstest.MapFS{}
		for path, text := range test.files {
			root[path] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := cpuQuota(root); got != test.cores {
			t.Errorf("%s: %v cores, want %v", name, got, test.cores)
		}
	}
}
