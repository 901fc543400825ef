package show

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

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
	s := doc.Section{
		Title:  "For " + d.Name + ", " + describeNeeds(needs) + ": " + advice(options),
		Header: []string{"coder", "size", "encode MB/s", "decode MB/s", "ms per MB", "", "library"},
		Words:  []int{0, 5, 6},
	}
	if len(d.Choose(results.Needs{})) == 0 && !d.MixedMachines {
		s.Title = "For " + d.Name + " there is no advice, since no coder was timed on all of it"
	}
	for _, o := range options {
		doubt := when(o.CloseCall, "close call")
		if o.NearFloor {
			doubt = "may be too slow"
		}
		s.AddRow(
			o.Plugin+spawnMark(o.Spawns), fmt.Sprintf("%.2f%%", 100*o.Ratio),
			speed(o.Total.Encode), speed(o.Total.Decode), when(needs.Link > 0, significant(1e3*o.Seconds)),
			doubt, o.Implementation,
		)
		s.NoteIf(needs.Link > 0, "ms per MB: to encode, transfer and decode, one after the other")
	}
	if rivals := closeCall(options); len(rivals) > 0 {
		s.NoteIf(!options[0].NearFloor && slices.ContainsFunc(rivals, func(o results.Option) bool { return o.NearFloor }),
			options[0].Plugin+" is the safe choice: all of its interval is fast enough")
		s.Note(settling(rivals))
	}
	s.NoteIf(d.MixedMachines, mixedNote)
	s.DropEmptyColumns()
	return s
}

func closeCall(options []results.Option) []results.Option {
	return slices.DeleteFunc(slices.Clone(options), func(o results.Option) bool { return !o.CloseCall })
}

func advice(options []results.Option) string {
	const mostNamed = 4
	var names []string
	for _, o := range closeCall(options) {
		names = append(names, o.Plugin)
	}
	if len(names) > mostNamed {
		names = append(names[:mostNamed-1], fmt.Sprint(len(names)-mostNamed+1, " more"))
	}
	switch {
	case len(options) == 0:
		return "no timed coder will do"
	case len(names) == 0:
		return "use " + options[0].Plugin
	case len(names) == 1:
		return "a close call, since " + names[0] + " may be too slow"
	}
	return "a close call between " + english.WordSeries(names, "and")
}

// settling says what would decide a close call.
func settling(rivals []results.Option) string {
	const narrowest = 0.02 // no run gives much less
	widest := 0.0
	for _, o := range rivals {
		for _, s := range []*results.Speed{o.Total.Encode, o.Total.Decode} {
			below, above := sides(s)
			widest = max(widest, below, above)
		}
	}
	if widest <= narrowest {
		return "more time would not settle it: the speeds are known to within 2%"
	}
	return "to settle it, run only the close ones on a quieter machine, or with a longer --time such as 2s"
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
		encodeLow, encodeHigh := o.Total.Encode.Interval()
		decodeLow, decodeHigh := o.Total.Decode.Interval()
		c.Coders = append(c.Coders, doc.Coder{
			Name:        doc.Private(o.Plugin + spawnMark(o.Spawns)),
			Size:        o.Ratio,
			EncodeSpeed: [2]float64{encodeLow, encodeHigh},
			DecodeSpeed: [2]float64{decodeLow, decodeHigh},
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
				Span:         [2]float64{milliseconds(o.LowSeconds), milliseconds(o.HighSeconds)},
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
