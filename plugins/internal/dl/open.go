//go:build (linux || darwin) && (amd64 || arm64) && !static

package dl

import (
	"os"
	"regexp"
	"runtime"
	"slices"

	"github.com/ebitengine/purego"
)

// Open loads the library at a path, or the one that the system finds for a bare name.
func Open(name string) (*Library, error) {
	// The system keeps the reason for a failure in the calling thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	before := mappedLibraries()
	// Binding at once names an undefined symbol now, and not in a timed call.
	handle, err := purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return nil, explain(name, err)
	}
	loaded := slices.DeleteFunc(mappedLibraries(), func(path string) bool { return slices.Contains(before, path) })
	return &Library{handle: handle, Loaded: loaded}, nil
}

// codeMapping matches a line of /proc/self/maps for a file's executable pages.
var codeMapping = regexp.MustCompile(`(?m)^\S+ r-xp \S+ \S+ \d+ +(/.*)$`)

func mappedLibraries() (paths []string) {
	maps, _ := os.ReadFile("/proc/self/maps") // only Linux has it
	for _, match := range codeMapping.FindAllSubmatch(maps, -1) {
		paths = append(paths, string(match[1]))
	}
	return paths
}

// Optional returns 0 if neither the library nor one that it needs has the function.
func (l *Library) Optional(name string) Func {
	address, _ := purego.Dlsym(l.handle, name)
	return Func(address)
}

// File returns the path of the file that the function was loaded from.
func (f Func) File() string {
	process := Library{handle: purego.RTLD_DEFAULT}
	var info struct{ file, base, symbol, address uintptr } // Dl_info
	process.Optional("dladdr").Call(uintptr(f), Pointer(&info))
	return goString(info.file)
}

// Call calls the function. Where a call may take only microseconds, use Direct.
func (f Func) Call(args ...uintptr) uintptr {
	result, _, _ := purego.SyscallN(uintptr(f), args...)
	return result
}
