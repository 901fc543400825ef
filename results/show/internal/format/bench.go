package format

import (
	"io"

	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// These formats are results files, which write themselves.
var (
	benchFormat = Format{
		Name:  "bench",
		Suits: func(d doc.Document) bool { return d.Bench != nil },
		Write: func(w io.Writer, d doc.Document) error { return d.Bench(w) },
	}
	benchBaseFormat = Format{
		Name:  "bench-base",
		Suits: func(d doc.Document) bool { return d.BenchBase != nil },
		Write: func(w io.Writer, d doc.Document) error { return d.BenchBase(w) },
	}
	benchHeadFormat = Format{
		Name:  "bench-head",
		Suits: func(d doc.Document) bool { return d.BenchHead != nil },
		Write: func(w io.Writer, d doc.Document) error { return d.BenchHead(w) },
	}
)
