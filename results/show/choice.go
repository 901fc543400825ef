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
	_, isPick := s.(pick)
	switch {
	case needs == results.Needs{}:
		return s, nil
	case isPick:
		return nil, errors.New("these are the finalists for other needs; run pick again with the new ones")
	case !isRun:
		return nil, errors.New("floors, a link speed and prices are for the results of one run")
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
	answer := d.Answer(results.Goal{Needs: needs})
	options := answer.Options
	s := doc.Section{
		Title:  "For " + d.Label() + ", " + describeNeeds(needs) + ": " + advice(answer),
		Header: []string{"coder", "size", "encode MB/s", "decode MB/s", costName(needs), "", "library"},
		Words:  []int{0, 5, 6},
	}
	if len(d.Choose(results.Needs{})) == 0 && !d.MixedMachines {
		s.Title = "For " + d.Name + " there is no advice, since no coder was timed on all of it"
	}
	for _, o := range options {
		s.AddRow(
			o.Plugin+spawnMark(o.Spawns), fmt.Sprintf("%.2f%%", 100*o.Ratio),
			speed(o.Total.Encode), speed(o.Total.Decode), cost(needs, o.Cost),
			doubt(o), o.Implementation,
		)
		s.Note(costNote(needs))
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

func doubt(o results.Option) string {
	if o.NearFloor {
		return "may be too slow"
	}
	return when(o.CloseCall, "close call")
}

func costName(n results.Needs) string {
	if n.HasPrices() {
		return "price per GB"
	}
	return "ms per MB"
}

// cost is "" if it is only the size.
func cost(n results.Needs, x float64) string {
	return when(n.Link > 0, significant(1e3*x)) + when(n.HasPrices(), significant(x))
}

func costNote(n results.Needs) string {
	raw := "; raw data takes " + cost(n, n.Cost(results.Raw))
	return when(n.Link > 0, "ms per MB: to encode, transfer and decode, one after the other"+raw) +
		when(n.HasPrices(), "price per GB: to encode, store and read one GB of original data"+raw)
}

// rawAdvice is for a verdict of KeepRaw.
func rawAdvice(n results.Needs) string {
	switch {
	case n.Link > 0:
		return "sending it raw is faster than any coder"
	case n.HasPrices():
		return "storing it raw is cheaper than any coder"
	}
	return "keep it raw, since no coder that will do makes it smaller"
}

func closeCall(options []results.Option) []results.Option {
	return slices.DeleteFunc(slices.Clone(options), func(o results.Option) bool { return !o.CloseCall })
}

func advice(a results.Answer) string {
	const mostNamed = 4
	options := a.Options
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
	case a.Verdict == results.KeepRaw:
		return rawAdvice(a.Needs)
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
	add := func(format string, figure float64) {
		if figure > 0 {
			parts = append(parts, fmt.Sprintf(format, figure))
		}
	}
	add("encode at %g MB/s or more", needs.MinEncode)
	add("decode at %g MB/s or more", needs.MinDecode)
	add("at most %.4g MB of memory", needs.MaxMemory/1e6)
	add("a link of %g MB/s", needs.Link)
	add("storage at %g a GB", needs.StoragePrice)
	add("a core at %g an hour", needs.CPUPrice)
	if needs.HasPrices() {
		parts = append(parts, fmt.Sprintf("reads per write: %g", needs.Reads))
	}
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
