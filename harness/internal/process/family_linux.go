package process

import (
	"bytes"
	"os"
	"slices"
	"strconv"
	"syscall"

	psutil "github.com/shirou/gopsutil/v4/process"
)

// A family is a plugin and the processes that it started. Linux hands out ids
// in order, so only those that are new since the last look need to be asked.
type family struct {
	leader, newest int32
	known          []*psutil.Process
}

func newFamily(leader int32) *family {
	return &family{leader: leader, newest: leader, known: []*psutil.Process{{Pid: leader}}}
}

func (f *family) members() []*psutil.Process {
	newest := newestID()
	if newest < f.newest { // the ids have wrapped around, or the kernel does not tell
		f.newest, f.known = max(newest, 1), withDescendants(&psutil.Process{Pid: f.leader})
	}
	for ; f.newest < newest; f.newest++ {
		if p := (&psutil.Process{Pid: f.newest + 1}); f.holds(p) && !isThread(p) {
			f.known = append(f.known, p)
		}
	}
	f.known = slices.DeleteFunc(f.known, func(p *psutil.Process) bool { return !f.holds(p) })
	return f.known
}

// holds reports whether p is in the plugin's process group, or is the child of a member.
func (f *family) holds(p *psutil.Process) bool {
	group, err := syscall.Getpgid(int(p.Pid))
	if err != nil || group == int(f.leader) {
		return err == nil
	}
	parent, err := p.Ppid()
	return err == nil && slices.ContainsFunc(f.known, func(member *psutil.Process) bool { return member.Pid == parent })
}

// isThread tells the ids that share another's memory.
func isThread(p *psutil.Process) bool {
	process, err := p.Tgid()
	return err != nil || process != p.Pid
}

// newestID returns the id of the latest process or thread, or 0.
func newestID() int32 {
	text, _ := os.ReadFile("/proc/loadavg")
	last := text[bytes.LastIndexByte(text, ' ')+1:]
	id, _ := strconv.ParseInt(string(bytes.TrimSpace(last)), 10, 32)
	return int32(id)
}
