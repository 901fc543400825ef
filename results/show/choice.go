package show

import (
	"fmt"
	"strings"

	"github.com/entrobench/entrobench/results"
)

// WithNeeds adds to a run the coders that meet the needs.
func WithNeeds(s Subject, needs results.Needs) (Subject, error) {
	r, isRun := s.(run)
	switch {
	case needs == results.Needs{}:
		return s, nil
	case !isRun:
		return nil, fmt.Errorf("--link-speed, --min-encode and --min-decode are for the results of one run")
	}
	r.needs = &needs
	return r, nil
}

// AnswersNeeds reports whether a format shows what WithNeeds adds.
func AnswersNeeds(format string) bool {
	return format == "table" || format == "markdown" || format == "json"
}

func choice(d *results.Dataset, n results.Needs) section {
	var asked []string
	for _, need := range []struct {
		text  string
		speed float64
	}{{"encode at %g MB/s or more", n.MinEncode}, {"decode at %g MB/s or more", n.MinDecode}, {"a link of %g MB/s", n.Link}} {
		if need.speed > 0 {
			asked = append(asked, fmt.Sprintf(need.text, need.speed))
		}
	}
	s := section{header: []string{"coder", "size", "encode MB/s", "decode MB/s", "ms per MB", "library"}, words: []int{0, 5}}
	answer := "no timed coder will do"
	for i, o := range d.Choose(n) {
		if i == 0 {
			answer = "use " + o.Plugin
		}
		s.rows = append(s.rows, []string{
			o.Plugin + when(o.Spawns, " †"), fmt.Sprintf("%.2f%%", 100*o.Ratio), significant(o.Encode), significant(o.Decode), when(n.Link > 0, significant(1e3*o.Seconds)),
			o.Implementation,
		})
		s.note(n.Link > 0, "ms per MB: to encode, transfer and decode, one after the other")
	}
	s.title = "For " + d.Name + ", " + strings.Join(asked, ", ") + ": " + answer
	s.note(d.MixedMachines, mixedNote)
	s.dropEmptyColumns()
	return s
}
