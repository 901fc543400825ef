package show

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// WithNeeds adds to a run the coders that meet the needs.
func WithNeeds(s Subject, needs results.Needs) (Subject, error) {
	r, isRun := s.(run)
	switch {
	case needs == results.Needs{}:
		return s, nil
	case !isRun:
		return nil, errors.New("--link-speed, --min-encode and --min-decode are for the results of one run")
	}
	r.needs = &needs
	return r, nil
}

// AnswersNeeds reports whether a format shows what WithNeeds adds.
func AnswersNeeds(format string) bool {
	// The answer is in a run's sections and data, which are just the forms that a Sheet has.
	return slices.Contains(Formats(Sheet{}), format)
}

// choice lists the coders that meet the needs, best first.
func choice(d *results.Dataset, needs results.Needs) doc.Section {
	options := d.Choose(needs)
	answer := "no timed coder will do"
	if len(options) > 0 {
		answer = "use " + options[0].Plugin
	}
	s := doc.Section{
		Title:  "For " + d.Name + ", " + describeNeeds(needs) + ": " + answer,
		Header: []string{"coder", "size", "encode MB/s", "decode MB/s", "ms per MB", "library"},
		Words:  []int{0, 5},
	}
	for _, o := range options {
		s.AddRow(
			o.Plugin+spawnMark(o.Spawns), fmt.Sprintf("%.2f%%", 100*o.Ratio),
			significant(o.Encode), significant(o.Decode), when(needs.Link > 0, significant(1e3*o.Seconds)),
			o.Implementation,
		)
		s.NoteIf(needs.Link > 0, "ms per MB: to encode, transfer and decode, one after the other")
	}
	s.NoteIf(d.MixedMachines, mixedNote)
	s.DropEmptyColumns()
	return s
}

func describeNeeds(needs results.Needs) string {
	var parts []string
	add := func(format string, speed float64) {
		if speed > 0 {
			parts = append(parts, fmt.Sprintf(format, speed))
		}
	}
	add("encode at %g MB/s or more", needs.MinEncode)
	add("decode at %g MB/s or more", needs.MinDecode)
	add("a link of %g MB/s", needs.Link)
	return strings.Join(parts, ", ")
}

// The stops of the page's link-speed control are evenly spaced on a logarithmic scale.
const (
	slowestLink    = 0.1 // MB/s
	stopsPerDecade = 10
	lastStop       = 5 * stopsPerDecade // 10,000 MB/s
	startingStop   = 3 * stopsPerDecade // 100 MB/s
)

// linkChoice ranks the coders for each stop, so that the page answers as the
// terminal does. It returns nil if there is no coder to choose.
func linkChoice(d *results.Dataset) *doc.Choice {
	c := &doc.Choice{Start: startingStop}
	index := map[string]int{}
	for i, o := range d.Choose(results.Needs{}) {
		index[o.Plugin] = i
		c.Coders = append(c.Coders, doc.Coder{
			Name:        doc.Private(o.Plugin + spawnMark(o.Spawns)),
			Size:        o.Ratio,
			EncodeSpeed: o.Encode,
			DecodeSpeed: o.Decode,
			EncodeTime:  milliseconds(1 / o.Encode),
			DecodeTime:  milliseconds(1 / o.Decode),
		})
	}
	if len(c.Coders) == 0 {
		return nil
	}
	for stop := range lastStop + 1 {
		speed := roundToDigits(slowestLink*math.Pow(10, float64(stop)/stopsPerDecade), 2)
		link := doc.Link{Speed: speed, PlainTime: milliseconds(1 / speed)}
		for _, o := range d.Choose(results.Needs{Link: speed}) {
			link.Ranking = append(link.Ranking, doc.Trip{
				Coder:        index[o.Plugin],
				TotalTime:    milliseconds(o.Seconds),
				TransferTime: milliseconds(o.Ratio / speed),
			})
		}
		c.Links = append(c.Links, link)
	}
	return c
}

// milliseconds keeps only the digits that the page shows, since it holds thousands of these.
func milliseconds(seconds float64) float64 { return roundToDigits(1e3*seconds, 3) }

func roundToDigits(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64) // it is a number
	return rounded
}
