package show

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestEachImplementationHasItsOwnLine(t *testing.T) {
	r := emptyRun()
	f := file("texts", "a", 1e6)
	for i, coder := range []struct{ label, lib, implementation string }{
		{"zstd:level=9", "", "libzstd 1.5.7"},
		{"zstd:level=3", "", "libzstd 1.5.7"},
		{"zstd:lib=old.so", "old.so", "libzstd 1.4.0"},
		{"zstd:lib=patched.so", "patched.so", "libzstd 1.5.7"},
		{"lz4:level=9", "", "liblz4 1.10.0"},
		{"lz4:level=1", "", "liblz4 1.10.0"},
	} {
		p := plugin(coder.label, coder.implementation)
		p.Params = map[string]string{"lib": coder.lib}
		addSamples(addCoded(r, p, f, int64(1000+i)), 1, float64(100-i), float64(100-i))
	}
	var got []string
	for _, s := range Run(r).document().Page().Views[0].Tradeoff[0].Series {
		got = append(got, fmt.Sprintf("%s: %d in style %d", s.Name, len(s.Points), s.Style))
	}
	want := []string{
		"zstd (libzstd 1.5.7): 2 in style 0",
		"zstd (old.so, libzstd 1.4.0): 1 in style 1",
		"zstd (patched.so, libzstd 1.5.7): 1 in style 2",
		"lz4: 2 in style 3",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the lines are %q, want %q", got, want)
	}
	if !strings.Contains(written(t, "svg", Run(r)), "zstd (old.so…zstd 1.4.0)") {
		t.Error("the image's legend has lost the version")
	}
}
