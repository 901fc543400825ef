package configs

import (
	"fmt"
	"strings"
	"testing"
)

func TestNoSettingIsDropped(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"s.yaml", "threads: 2\n---\nthreads: 3\n", "line 2 starts another YAML document"},
		{"s.yml", "threads: 2\n---\n---\nblock: 3\n", "line 3 starts another YAML document"},
		{"s.yaml", "---\n---\nthreads: 3\n", "another YAML document"},
		{"s.yaml", "threads: 2\n...\nblock: 3\n", "document start"},
		{"s.yaml", "{threads: 2}\n{block: 3}\n", "document start"},
		{"s.yaml", "threads: 2\nthreads: 3\n", "already defined"},
		{"s.yaml", "datasets: [{name: a, 1: b, urll: c}]", "not text"},
		{"s.json", `{"threads": 2, "threads": 3}`, `duplicate object member name "threads"`},
		{"s.json", `{"datasets": [{"name": "a", "name": "b"}]}`, `duplicate object member name "name"`},
		{"s.json", `{"threads": 2} {"block": 3}`, "after top-level value"},
		{"s.toml", "threads = 2\nthreads = 3\n", "already defined"},
	} {
		if _, err := load(t, c.file, c.text); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestDocumentMarkersAroundOneSuite(t *testing.T) {
	for _, text := range []string{"# ours\n---\nthreads: 2\n", "threads: 2\n---\n# no more\n", "threads: 2\n...\n"} {
		if s, err := load(t, "s.yaml", text); err != nil || s.Threads[0] != 2 {
			t.Errorf("%q: %+v, %v", text, s, err)
		}
	}
}
