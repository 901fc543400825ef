package show

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/entrobench/entrobench/results"
)

// The notes that several subjects share.
const (
	spawnsNote = "† starts a program for each call, and its times include that"
	mixedNote  = "the speeds are from different types of machine, so they do not compare"
)

func when(applies bool, text string) string {
	if applies {
		return text
	}
	return ""
}

func plural(n int, noun string) string {
	return humanize.Comma(int64(n)) + " " + english.PluralWord(n, noun, "")
}

// spawnMark marks a plugin whose times are not those of a call in a running process.
func spawnMark(spawns bool) string { return when(spawns, " †") }

func label(p *results.Plugin) string { return p.Label + spawnMark(p.Spawns) }

// fileLabel tells apart the cells of one plugin and file.
func fileLabel(k results.Key) string {
	return k.Qualify(k.File + when(k.Kind != "byte", " by "+k.Kind))
}

// meaning says what a figure in bits is.
func meaning(kind results.Kind, undersampled bool) string {
	switch {
	case kind == results.Bound:
		return "upper bound"
	case undersampled:
		return "undersampled"
	}
	return string(kind)
}

// kindShown is an estimate for any figure on a sample, since that stands for more data.
func kindShown(kind results.Kind, f *results.File) results.Kind {
	if f.IsSample() {
		return results.Estimate
	}
	return kind
}

// standing says what a cell's figure is, or why it has none.
func standing(c *results.Cell) string {
	if c.Status != results.OK {
		return string(c.Status)
	}
	return meaning(kindShown(c.Kind, c.File), c.Undersampled) + when(c.Warm, ", warm")
}

// overall is the first word of a check or a comparison.
func overall(failed bool, void error) string {
	switch {
	case failed:
		return "FAIL"
	case void != nil:
		return "VOID"
	}
	return "PASS"
}

// reason is "" if there is no error.
func reason(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

// tally counts each word, in the order of first appearance.
func tally[T ~string](words []T) string {
	var order []T
	counts := map[T]int{}
	for _, word := range words {
		if counts[word] == 0 {
			order = append(order, word)
		}
		counts[word]++
	}
	var parts []string
	for _, word := range order {
		parts = append(parts, fmt.Sprintf("%d %s", counts[word], word))
	}
	return strings.Join(parts, ", ")
}
