package configs

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// The values of SizeBy.
const (
	ByFile  = "file"
	ByTotal = "total"
)

// A Counter counts instructions.
type Counter string

// The counters. AnyCounter is the hardware's where there is one.
const (
	AnyCounter Counter = "auto"
	Hardware   Counter = "hardware"
	Valgrind   Counter = "valgrind"
)

// A Rule changes the rules of a check for the plugins and files that its patterns match. What is nil stays as it was.
type Rule struct {
	Plugin string `key:"plugin"`
	File   string `key:"file"`

	Threshold             *Percent `key:"threshold"`
	EncodeThreshold       *Percent `key:"encode-threshold"`
	DecodeThreshold       *Percent `key:"decode-threshold"`
	SizeThreshold         *Percent `key:"size-threshold"`
	AllocsThreshold       *Percent `key:"allocs-threshold"`
	MemoryThreshold       *Percent `key:"memory-threshold"`
	InstructionsThreshold *Percent `key:"instructions-threshold"`
	SizeBy                string   `key:"size-by"`
	Compatible            *bool    `key:"compatible"`
}

func (r Rule) validate() error {
	switch {
	case r.Plugin == "" && r.File == "":
		return errors.New("it needs a plugin or a file")
	case r == Rule{Plugin: r.Plugin, File: r.File}:
		return errors.New("it sets nothing")
	case r.SizeBy == "":
		return nil
	case r.File != "":
		return errors.New("size-by is for all of a plugin's files; give a file a size-threshold of its own")
	}
	return oneOf("size-by", strings.ToLower(r.SizeBy), ByFile, ByTotal)
}

// UsualAccept is the file of trade-offs in the current folder, for a suite that names none.
const UsualAccept = ".entrobench-accept.yaml"

// A TradeOff is an entry in the file of intended regressions.
type TradeOff struct {
	Plugin string   `key:"plugin"`
	File   string   `key:"file"`
	Metric string   `key:"metric"`
	UpTo   *Percent `key:"up-to"`
	Reason string   `key:"reason"`
}

// ParseTradeOffs reads the text of such a file, in the format that the ending of its name gives.
func ParseTradeOffs(name string, text []byte) ([]TradeOff, error) {
	ext, err := formatOf(name)
	if err != nil {
		return nil, err
	}
	var file struct {
		Accept []TradeOff `key:"accept"`
	}
	if err := parse(text, ext, &file); err != nil {
		return nil, err
	}
	for i := range file.Accept {
		t := &file.Accept[i]
		t.Metric = strings.Join(strings.Fields(strings.ToLower(t.Metric)), " ")
		t.Reason = strings.TrimSpace(t.Reason)
		if t.Reason == "" || t.Reason == "WHY" { // the second is in the entry that a check offers
			return nil, fmt.Errorf("entry %d needs a reason", i+1)
		}
	}
	return file.Accept, nil
}

// NewTradeOffs returns the entries of today's file that an earlier one lacks. An old
// entry stays old if only its reason or only its limit was edited.
func NewTradeOffs(earlier, today []TradeOff) []TradeOff {
	sameLimit := func(a, b TradeOff) bool { return reflect.DeepEqual(a.UpTo, b.UpTo) }
	unedited := func(a, b TradeOff) bool { return a.Reason == b.Reason && sameLimit(a, b) }
	edited := func(a, b TradeOff) bool { return a.Reason == b.Reason || sameLimit(a, b) }
	earlier, today = slices.Clone(earlier), slices.Clone(today)
	for _, same := range []func(a, b TradeOff) bool{unedited, edited} {
		today = slices.DeleteFunc(today, func(t TradeOff) bool {
			i := slices.IndexFunc(earlier, func(old TradeOff) bool {
				return old.Plugin == t.Plugin && old.File == t.File && old.Metric == t.Metric && same(old, t)
			})
			if i >= 0 {
				earlier = slices.Delete(earlier, i, i+1)
			}
			return i >= 0
		})
	}
	return today
}
