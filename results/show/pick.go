package show

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/dustin/go-humanize"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show/internal/doc"
)

// A pick is the run of a search's finalists, shown as its answers.
type pick struct{ run }

func (p pick) document() doc.Document {
	d := p.run.document()
	d.Sections, d.Data, d.Rows, d.Page = p.sections, p.data, p.rows, pageOf(p)
	return d
}

// unfinished reports whether some finalist was not measured in full, so that no format may give an answer.
func (p pick) unfinished() bool {
	return len(p.Cells) < p.Planned || slices.ContainsFunc(p.Cells, func(c *results.Cell) bool { return c.Interrupted })
}

func (p pick) picture(page *page) {
	page.Deploy.Sections = append(page.Deploy.Sections, p.sections(false)...)
	p.run.picture(page)
}

// rows says of each cell how it stands in its goal.
func (p pick) rows() (rows []doc.Record) {
	if p.unfinished() {
		return p.run.rows()
	}
	for _, a := range p.Picks() {
		if a.Among == nil {
			continue
		}
		standings := map[string]string{}
		for _, o := range allOptions(a) {
			standings[o.Plugin] = standingIn(a, o)
		}
		for _, t := range a.Among.Coders {
			for _, row := range totalRows(a.Among, t) {
				row.AddOptional("pick", standings[t.Plugin.Label])
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// allOptions lists a goal's finalists from the cheapest, whether they meet its floors or not.
func allOptions(a results.Answer) []results.Option {
	costs := a.Needs
	costs.MinEncode, costs.MinDecode, costs.MaxMemory = 0, 0, 0
	return a.Among.Choose(costs)
}

func (p pick) sections(wide bool) (all []doc.Section) {
	if p.unfinished() {
		return append([]doc.Section{{Title: "There is no answer, since the search is unfinished."}}, p.run.sections(wide)...)
	}
	for _, a := range p.Picks() {
		all = append(all, p.answer(a))
		if a.Among != nil && len(allOptions(a)) > 0 {
			all = append(all, finalists(a))
		}
	}
	all = append(all, p.method())
	all = append(all, remarks(p.Cells, wide)...)
	if line := busyLine(p.Disturbance()); line != "" {
		all = append(all, doc.Section{Title: line})
	}
	return all
}

func (p pick) answer(a results.Answer) doc.Section {
	s := doc.Section{Title: headline(a)}
	o := a.Choice()
	// A few untried settings are the slowest of all, and the notes at the end have them.
	if untried := len(p.Search.Untried); untried > p.Search.Tried/10 || untried > 0 && o == nil {
		s.Title += fmt.Sprintf(". But there was time for only %d of %d settings.", p.Search.Tried, p.Search.Tried+untried)
	}
	if o == nil {
		return s
	}
	const figures = "ratio %s, encoding at %s MB/s and decoding at %s MB/s"
	s.Note(fmt.Sprintf(figures, significant(1/o.Ratio), significant(o.Encode), significant(o.Decode)))
	if d := o.Total.Dictionary; d != nil {
		s.Note(fmt.Sprintf("that includes a dictionary of %s", humanize.Bytes(uint64(d.Bytes))) +
			when(o.Total.BreakEven() > 0, ", which pays for itself after "+plural(int(o.Total.BreakEven()), "record")) +
			when(d.TrainedOn > 0 && p.Search.SavedIn == "", "; --save-dict DIR keeps it"))
	}
	s.NoteIf(o.Ratio > 0.98, "it saves under 2%, so the data is hardly worth compressing")
	s.Note(p.left(o))
	s.Note(p.toolNote(o.Total))
	if command := p.toolCommand(o.Total); command != "" {
		s.Code = []string{command}
	}
	return s
}

func headline(a results.Answer) string {
	goal := strings.Join(slices.DeleteFunc([]string{a.Name, describeNeeds(a.Needs)}, func(s string) bool { return s == "" }), ", ")
	switch a.Verdict {
	case results.NoCoder:
		return "Nothing meets the needs (" + goal + ")"
	case results.KeepRaw:
		return "Use no compressor: " + rawAdvice(a.Needs) + " (" + goal + ")"
	case results.Doubtful:
		return "Try " + a.Options[0].Plugin + ", but it may be too slow, and nothing is surely fast enough (" + goal + ")"
	}
	return "Use " + a.Options[0].Plugin + " (" + goal + ")"
}

// leftShare is how much smaller the strong model's code is, or nil.
func (p pick) leftShare(o *results.Option) *float64 {
	strong := p.Search.Strong
	if strong == nil || strong.Finalists[o.Plugin] == 0 {
		return nil
	}
	return new(1 - float64(strong.EncodedBytes)/float64(strong.Finalists[o.Plugin]))
}

func (p pick) left(o *results.Option) string {
	share := p.leftShare(o)
	if share == nil {
		return "there was no time to ask a strong model how much is left"
	}
	strong := p.Search.Strong
	how := fmt.Sprintf("%s, on %s as one stream", strong.Spec, humanize.Bytes(uint64(strong.SampleBytes)))
	if *share < 0.005 {
		return "a strong model finds nothing left to gain (" + how + ")"
	}
	return fmt.Sprintf("a strong model makes it about %.0f%% smaller still (%s)", 100**share, how)
}

// toolCommand is "" if no tool codes as the total's plugin did.
func (p pick) toolCommand(t *results.Total) string {
	plugin := t.Plugin
	if t.Dictionary == nil || plugin.Tool == "" {
		return plugin.Tool
	}
	if plugin.DictionaryFlag == "" {
		return ""
	}
	path := plugin.Params["dict"]
	if t.Dictionary.TrainedOn > 0 {
		path = filepath.Join(p.Search.SavedIn, t.Dictionary.FileName(plugin.Name))
	}
	// The shell expands ~ only outside quotes, and a comment must stay at the end.
	rest, inHome := strings.CutPrefix(path, "~/")
	command, comment, _ := strings.Cut(plugin.Tool, " # ")
	return command + " " + plugin.DictionaryFlag + " " + when(inHome, "~/") + shellescape.Quote(rest) + when(comment != "", " # "+comment)
}

// toolNote says what the tool's command leaves to the user.
func (p pick) toolNote(t *results.Total) string {
	if p.toolCommand(t) == "" {
		return "no command-line tool has this setting; call the library, " + t.Plugin.Implementation
	}
	var steps []string
	if t.Cells[0].InRecords() {
		steps = append(steps, "give it each record on its own")
	}
	if chain := t.Plugin.Params["filter"]; chain != "" && chain != "none" {
		steps = append(steps, "apply the filter "+chain+" first, which the tool does not")
	}
	return when(steps != nil, "with the command below, "+strings.Join(steps, ", and "))
}

func finalists(a results.Answer) doc.Section {
	d, needs := a.Among, a.Needs
	s := doc.Section{
		Header: []string{"finalist", "ratio", "encode MB/s", "decode MB/s", "mem MB", costName(needs), ""},
		Words:  []int{0, 6},
	}
	for _, o := range allOptions(a) {
		ratio := significant(1 / o.Ratio)
		if t := o.Total; d.Sample() != nil {
			ratio += " " + interval(1-float64(t.EncodedBytes)/float64(t.HighBytes), float64(t.EncodedBytes)/float64(max(t.LowBytes, 1))-1)
		}
		s.AddRow(
			label(o.Total.Plugin), ratio, speed(o.Total.Encode), speed(o.Total.Decode),
			memory(o.Total.ExpectedPeak()), cost(needs, o.Cost), standingIn(a, o),
		)
	}
	s.DropEmptyColumns()
	s.Note(costNote(needs))
	s.Note(sampleNote(d))
	return s
}

// method says what was searched, and what was not.
func (p pick) method() doc.Section {
	s := doc.Section{Title: plural(p.Search.Tried, "setting") + " tried" + when(p.Failures() == 0, ", and the finalists' round trips were verified") + "."}
	if len(p.datasets) > 0 {
		d := p.datasets[0]
		s.Note(strings.Replace(datasetTitle(d), " ("+p.Search.Goals[0].Name+"):", ":", 1))
		describeFiles(&s, d)
		s.NoteIf(d.Sample() != nil, "the finalists in a table have the same sample, so their differences are surer than their sizes")
	}
	s.Note(librariesNote(p.Plugins()))
	if untried := results.Listed("not tried for lack of time", p.Search.Untried); untried != nil {
		s.Note(untried.Error() + ". A longer --budget has room for more")
	}
	for _, caveat := range p.Search.Caveats {
		s.Note(caveat)
	}
	return s
}

// standingIn says how a finalist compares with the choice.
func standingIn(a results.Answer, o results.Option) string {
	if choice := a.Choice(); choice != nil && choice.Plugin == o.Plugin {
		return "the choice"
	}
	i := slices.IndexFunc(a.Options, func(own results.Option) bool { return own.Plugin == o.Plugin })
	switch {
	case i < 0 && o.Encode >= a.Needs.MinEncode && o.Decode >= a.Needs.MinDecode:
		return "too much memory"
	case i < 0:
		return "too slow"
	case doubt(a.Options[i]) != "" || a.Choice() == nil:
		return doubt(a.Options[i])
	case a.Needs.CountsTime():
		return ""
	case o.Ratio < a.Choice().Ratio:
		return fmt.Sprintf("only %.1f%% smaller", 100*(1-o.Ratio/a.Choice().Ratio))
	}
	return fmt.Sprintf("%.1f%% larger", 100*(o.Ratio/a.Choice().Ratio-1))
}

func (p pick) data() any {
	data := p.record()
	if p.unfinished() {
		return data
	}
	data.Add("pick", p.answerRecord(p.Pick()))
	if len(p.Search.Goals) > 1 {
		var all []doc.Record
		for _, a := range p.Picks() {
			all = append(all, p.answerRecord(a))
		}
		data.Add("picks", all)
	}
	return data
}

// answerRecord has an empty spec if the answer is no coder.
func (p pick) answerRecord(a results.Answer) (r doc.Record) {
	o := a.Choice()
	if o == nil {
		r.Add("spec", "")
	} else {
		r.Add("spec", cmp.Or(p.Search.Typed[o.Plugin], o.Total.Plugin.Spec))
	}
	r.AddOptional("goal", a.Name)
	r.Add("verdict", a.Verdict)
	r.Add("needs", a.Needs)
	r.AddOptional("untried_settings", len(p.Search.Untried))
	if o == nil {
		return r
	}
	r.Add("plugin", o.Plugin)
	r.Add("ratio", 1/o.Ratio)
	r.Add("encode_mb_s", o.Encode)
	r.Add("decode_mb_s", o.Decode)
	r.AddOptional("peak_memory_bytes", whole(o.Total.ExpectedPeak()))
	r.AddOptional("seconds_per_mb", o.Seconds)
	r.AddOptional("price_per_gb", o.Price)
	r.AddOptional("command", p.toolCommand(o.Total))
	r.AddOptional("strong_model_saves", p.leftShare(o))
	var others []string
	for _, other := range a.Options[1:] {
		others = append(others, other.Plugin)
	}
	r.AddOptional("runners_up", others)
	return r
}
