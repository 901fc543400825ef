package results

import (
	"cmp"
	"slices"
)

// Needs are what a user asks of a coder, in MB/s. A figure of 0 asks nothing.
type Needs struct {
	// Link is the speed at which encoded bytes travel.
	Link                 float64
	MinEncode, MinDecode float64
}

// An Option is a coder's cost for one MB of original data.
type Option struct {
	Plugin         string `json:"plugin"`
	Implementation string `json:"implementation,omitempty"`
	// Ratio is the MB that it is encoded to.
	Ratio  float64 `json:"ratio"`
	Encode float64 `json:"encode_mb_s"`
	Decode float64 `json:"decode_mb_s"`
	// Seconds is the time to encode, transfer and decode, if there is a link. It lies between the other two.
	Seconds     float64 `json:"seconds_per_mb,omitempty"`
	LowSeconds  float64 `json:"low_seconds_per_mb,omitempty"`
	HighSeconds float64 `json:"high_seconds_per_mb,omitempty"`
	Spawns      bool    `json:"includes_process_start,omitempty"`
	// NearFloor says that a floor lies within its interval, so that it may be too slow.
	NearFloor bool `json:"near_floor,omitempty"`
	// CloseCall marks the options between which the intervals cannot decide, or a lone one that is NearFloor.
	CloseCall bool `json:"close_call,omitempty"`

	Total *Total `json:"-"`
}

// Choose returns the timed coders that may meet the needs, best first: by time if there is a link,
// and else by size. Those that surely meet them come before the rest. Speeds from different machines give none.
func (d *Dataset) Choose(n Needs) []Option {
	var options []Option
	for _, t := range d.Coders {
		if t.Rank == 0 || t.Encode == nil || t.Decode == nil || d.MixedMachines {
			continue
		}
		if o, mayDo := d.option(t, n); mayDo {
			options = append(options, o)
		}
	}
	slices.SortStableFunc(options, func(a, b Option) int { return cmp.Compare(a.Seconds, b.Seconds) })
	markCloseCall(options, n)

	sure := slices.DeleteFunc(slices.Clone(options), func(o Option) bool { return o.NearFloor })
	doubtful := slices.DeleteFunc(options, func(o Option) bool { return !o.NearFloor })
	return append(sure, doubtful...)
}

func (d *Dataset) option(t *Total, n Needs) (_ Option, mayDo bool) {
	encodeLow, encodeHigh := t.Encode.Interval()
	decodeLow, decodeHigh := t.Decode.Interval()
	o := Option{
		Plugin:         t.Plugin.Label,
		Implementation: t.Plugin.Implementation,
		Ratio:          float64(t.EncodedBytes) / float64(d.Bytes),
		Encode:         t.Encode.Typical(),
		Decode:         t.Decode.Typical(),
		Spawns:         t.Plugin.Spawns,
		NearFloor:      encodeLow < n.MinEncode || decodeLow < n.MinDecode,
		Total:          t,
	}
	if n.Link > 0 {
		trip := func(encode, decode float64) float64 { return 1/encode + o.Ratio/n.Link + 1/decode }
		o.Seconds = trip(o.Encode, o.Decode)
		o.LowSeconds = trip(encodeHigh, decodeHigh)
		o.HighSeconds = trip(encodeLow, decodeLow)
	}
	return o, encodeHigh >= n.MinEncode && decodeHigh >= n.MinDecode
}

// markCloseCall marks the best option that surely meets the floors, and those that might beat it, if there are any.
func markCloseCall(bestFirst []Option, n Needs) {
	safe := slices.IndexFunc(bestFirst, func(o Option) bool { return !o.NearFloor })
	for i := range bestFirst {
		switch {
		case safe < 0:
			bestFirst[i].CloseCall = true
		case i < safe, i > safe && n.Link > 0 && bestFirst[i].LowSeconds <= bestFirst[safe].HighSeconds:
			bestFirst[i].CloseCall = true
			bestFirst[safe].CloseCall = true
		}
	}
}
