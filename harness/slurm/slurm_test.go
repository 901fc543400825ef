package slurm

import (
	"strings"
	"testing"
)

func TestTasksGetTheNodesMemoryUnlessTold(t *testing.T) {
	for option, want := range map[string]bool{
		"--time=60": true, "--mem-bind=local": true, "--mem=4G": false, "--mem-per-cpu=1G": false,
	} {
		job := Job{Shards: 2, Options: []string{option}}
		if got := strings.Contains(job.Describe(), "\n#SBATCH --mem=0\n"); got != want {
			t.Errorf("with %s, asking for all memory is %v", option, got)
		}
	}
}
