package meter

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Go's own clock steps by 0.5 to 15.6 ms on Windows.
var (
	kernel32  = windows.NewLazySystemDLL("kernel32.dll")
	counter   = kernel32.NewProc("QueryPerformanceCounter")
	frequency = query(kernel32.NewProc("QueryPerformanceFrequency"))
)

func query(proc *windows.LazyProc) (value int64) {
	_, _, _ = proc.Call(uintptr(unsafe.Pointer(&value))) // neither can fail
	return value
}

// Now reads the finest monotonic clock. Only differences between readings mean anything.
func Now() time.Duration { return fromTicks(query(counter), frequency) }
