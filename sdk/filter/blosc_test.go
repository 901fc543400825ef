package filter

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// BenchmarkAgainstBlosc times the shuffles in turns with those of libblosc, and reports how many times as fast ours are.
// That library hides them, so a small program is linked with its static build.
func BenchmarkAgainstBlosc(b *testing.B) {
	peer := filepath.Join(b.TempDir(), "blosc")
	if out, err := exec.Command("cc", "-O2", "-o", peer, "testdata/blosc.c", "-l:libblosc.a", "-lpthread").CombinedOutput(); err != nil {
		b.Skipf("needs a C compiler and libblosc-dev: %v\n%s", err, out)
	}
	for _, size := range []int{32 << 10, 1e6, 64e6} {
		for _, name := range []string{"shuffle2", "shuffle4", "shuffle8", "bitshuffle4"} {
			b.Run(fmt.Sprintf("%s/%d", name, size), func(b *testing.B) { race(b, peer, name, size) })
		}
	}
}

func race(b *testing.B, peer, name string, size int) {
	chain, src, dst := mustParse(b, name), make([]byte, size), make([]byte, size)
	for i := range src {
		src[i] = byte(i * i >> 5)
	}
	calls := max(3, 1e8/size)
	fastest := map[string]float64{}
	note := func(who string, nanos float64) {
		if fastest[who] == 0 || nanos < fastest[who] {
			fastest[who] = nanos
		}
	}
	for b.Loop() {
		for who, call := range map[string]func(){"forward": func() { chain.Forward(src) }, "inverse": func() { chain.Inverse(dst[:0], src) }} {
			for range calls {
				start := time.Now()
				call()
				note(who, float64(time.Since(start)))
			}
		}
		out, err := exec.Command(peer, name, strconv.Itoa(size), strconv.Itoa(calls)).Output()
		var forward, inverse float64
		if _, errScan := fmt.Fscan(strings.NewReader(string(out)), &forward, &inverse); err != nil || errScan != nil {
			b.Fatal(err, errScan)
		}
		note("their forward", forward)
		note("their inverse", inverse)
	}
	for _, direction := range []string{"forward", "inverse"} {
		b.ReportMetric(float64(size)/fastest[direction], direction+"-GB/s")
		b.ReportMetric(fastest["their "+direction]/fastest[direction], direction+"-times")
	}
}
