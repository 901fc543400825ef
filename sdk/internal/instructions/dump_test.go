package instructions

import (
	"maps"
	"testing"
)

const dump = `events: Ir
ob=/lib/libcoder.so
fn=encode
0x10 5
cob=/lib/libc.so.6
cfn=memcpy
calls=1 0x80
0x14 70
0x18 2

fn=0x0000000000000040
0x40 3
ob=/lib/libc.so.6
fn=memcpy
0x80 70
ob=/bin/plugin
fn=runtime.schedule
0x20 1000
fn=runtime.memmove
0x30 9
totals: 1089
`

func TestDumpCountsEachInstructionOnceAndLeavesOutTheScheduler(t *testing.T) {
	count, err := parseDump(dump, newNames("/bin/plugin"))
	want := map[string]int64{"encode": 7, "libcoder.so (no symbols)": 3, "memcpy": 70, "runtime.memmove": 9}
	if err != nil || count.Total != 89 || !maps.Equal(count.ByFunction, want) {
		t.Errorf("%+v, %v", count, err)
	}
}

func FuzzParseDump(f *testing.F) {
	f.Add(dump)
	f.Fuzz(func(t *testing.T, text string) {
		count, _ := parseDump(text, newNames("/bin/plugin"))
		var sum int64
		for _, cost := range count.ByFunction {
			sum += cost
		}
		if sum != count.Total || sum < 0 {
			t.Errorf("%+v", count)
		}
	})
}
