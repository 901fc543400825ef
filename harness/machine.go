package harness

import (
	"os"
	"runtime"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/shirou/gopsutil/v4/cpu"
	"github.com/shirou/gopsutil/v4/mem"

	"github.com/entrobench/entrobench/results"
)

// thisMachine leaves out what the system will not tell.
func thisMachine() *results.Machine {
	m := &results.Machine{OS: runtime.GOOS, Arch: runtime.GOARCH, Cores: runtime.NumCPU(), CPUQuota: cpuQuota(os.DirFS("/"))}
	if info, err := cpu.Info(); err == nil && len(info) > 0 {
		// Virtual machines give many generations one name.
		m.CPU = info[0].ModelName + " (family " + info[0].Family + ", model " + info[0].Model + ")"
	}
	if memory, err := mem.VirtualMemory(); err == nil {
		m.Memory = memory.Total
	}
	return m
}

// usableMemory is the machine's memory, or the limit of a container or a batch job if that is less.
func usableMemory(m *results.Machine) uint64 {
	if limit, err := memlimit.FromCgroup(); err == nil {
		return min(limit, m.Memory)
	}
	return m.Memory
}
