//go:build !linux

package meter

// Memory is measured on Linux only, where the high-water mark can be reset.
type Memory struct{}

// WatchMemory returns nil.
func WatchMemory() *Memory { return nil }

// Rise returns nil.
func (*Memory) Rise() *int64 { return nil }

// Held returns nil.
func Held() *int64 { return nil }
