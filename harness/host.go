// Package harness plans and takes measurements. It knows no plugin by name:
// built-in ones are reached by starting the host's own executable.
package harness

import (
	"io"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/adrg/xdg"
	"github.com/shirou/gopsutil/v4/cpu"
	"github.com/shirou/gopsutil/v4/mem"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness/dataset"
	"github.com/entrobench/entrobench/harness/process"
	"github.com/entrobench/entrobench/results"
)

// A Host holds what the measurements of one command share.
type Host struct {
	Suite   *configs.Suite
	Machine *results.Machine
	// PreferEncoders picks the encoder of a name that is an estimator first.
	PreferEncoders bool
	// Missing names the usual plugins that this machine could not run.
	Missing []string

	self        string
	progress    Progress
	launcher    *process.Launcher
	executables map[string]*Executable
	// scratchFiles numbers temporary files, whose names tell a decoder nothing.
	scratchFiles atomic.Int64
}

// Progress hears of slow work. Nothing calls it while a plugin is being timed.
type Progress interface {
	// Status says what is being worked on.
	Status(text string)
	// Note tells of a choice that the host made for the user.
	Note(text string)
	// Download returns a writer that is given a download as it arrives.
	Download(name string, size int64) io.WriteCloser
}

// NewHost needs self, the program that serves the built-in plugins.
func NewHost(self string, suite *configs.Suite, progress Progress) (*Host, error) {
	launcher, err := process.NewLauncher(self, suite.Threads)
	if err != nil {
		return nil, err
	}
	launcher.MemoryLimit = int64(suite.MemoryLimit)
	return &Host{
		Suite: suite, Machine: thisMachine(),
		self: self, progress: progress, launcher: launcher, executables: map[string]*Executable{},
	}, nil
}

// Close ends all plugins and removes all temporary files.
func (h *Host) Close() error { return h.launcher.Close() }

// Store returns the cache of corpora.
func (h *Host) Store() *dataset.Store {
	dir := h.Suite.Cache
	if dir == "" {
		dir = filepath.Join(xdg.CacheHome, "entrobench")
	}
	return &dataset.Store{Dir: dir, Mirror: h.Suite.Mirror, Progress: h.progress.Download}
}

// Resolver returns what finds the suite's data.
func (h *Host) Resolver(stdin io.Reader) *dataset.Resolver {
	return &dataset.Resolver{Suite: h.Suite, Store: h.Store(), Scratch: h.launcher.Scratch, Stdin: stdin, Note: h.progress.Note}
}

// timeout is the limit for one call on this many bytes. By default it allows
// a coder as slow as 33 KB/s.
func (h *Host) timeout(bytes int64) time.Duration {
	if h.Suite.Timeout > 0 {
		return h.Suite.Timeout
	}
	return time.Minute + time.Duration(bytes)*30*time.Microsecond
}

// usableMemory is the machine's memory, or the limit of a container or a batch job if that is less.
func usableMemory(m *results.Machine) uint64 {
	if limit, err := memlimit.FromCgroup(); err == nil {
		return min(limit, m.Memory)
	}
	return m.Memory
}

// thisMachine leaves out what the system will not tell.
func thisMachine() *results.Machine {
	m := &results.Machine{OS: runtime.GOOS, Arch: runtime.GOARCH, Cores: runtime.NumCPU()}
	if info, err := cpu.Info(); err == nil && len(info) > 0 {
		// Virtual machines give many generations one name.
		m.CPU = info[0].ModelName + " (family " + info[0].Family + ", model " + info[0].Model + ")"
	}
	if memory, err := mem.VirtualMemory(); err == nil {
		m.Memory = memory.Total
	}
	return m
}
