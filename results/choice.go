package results

import (
	"cmp"
	"math"
	"slices"
)

// An Option is a coder's cost for one MB of original data.
type Option struct {
	Plugin         string `json:"plugin"`
	Implementation string `json:"implementation,omitempty"`
	// Ratio is the MB that it is encoded to, with its share of any dictionary.
	Ratio  float64 `json:"ratio"`
	Encode float64 `json:"encode_mb_s"`
	Decode float64 `json:"decode_mb_s"`
	// Seconds is the time to encode, transfer and decode, if there is a link. It lies between the other two.
	Seconds     float64 `json:"seconds_per_mb,omitempty"`
	LowSeconds  float64 `json:"low_seconds_per_mb,omitempty"`
	HighSeconds float64 `json:"high_seconds_per_mb,omitempty"`
	// Price is that of one GB, if there are prices.
	Price  float64 `json:"price_per_gb,omitempty"`
	Spawns bool    `json:"includes_process_start,omitempty"`
	// NearFloor says that a floor lies within its interval, so that it may be too slow.
	NearFloor bool `json:"near_floor,omitempty"`
	// CloseCall marks the options between which the intervals cannot decide, or a lone one that is NearFloor.
	CloseCall bool `json:"close_call,omitempty"`

	Total *Total `json:"-"`
	// Cost is as in Needs.Cost. It lies between the other two.
	Cost              float64 `json:"-"`
	lowCost, highCost float64
}

// Choose returns the timed coders that may meet the needs, cheapest first.
// Those that surely meet them come before the rest. Speeds from different machines give none.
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
	slices.SortStableFunc(options, func(a, b Option) int { return cmp.Compare(a.Cost, b.Cost) })
	markCloseCall(options)

	sure := slices.DeleteFunc(slices.Clone(options), func(o Option) bool { return o.NearFloor })
	doubtful := slices.DeleteFunc(options, func(o Option) bool { return !o.NearFloor })
	return append(sure, doubtful...)
}

func (d *Dataset) option(t *Total, n Needs) (_ Option, mayDo bool) {
	usual := Profile{Size: float64(t.EncodedBytes) / float64(d.Bytes), Encode: t.Encode.Typical(), Decode: t.Decode.Typical()}
	usual.Cores = float64(d.Workload.Threads)
	usual.Size += t.Dictionary.ShareOf(d.StandsFor())
	usual.Memory = math.Inf(1) // one that was not measured meets no cap
	if peak := t.ExpectedPeak(); peak != nil {
		usual.Memory = *peak
	}
	slow, fast := usual, usual
	slow.Encode, fast.Encode = t.Encode.Interval()
	slow.Decode, fast.Decode = t.Decode.Interval()
	o := Option{
		Plugin:         t.Plugin.Label,
		Implementation: t.Plugin.Implementation,
		Ratio:          usual.Size,
		Encode:         usual.Encode,
		Decode:         usual.Decode,
		Spawns:         t.Plugin.Spawns,
		NearFloor:      !n.MetBy(slow),
		Total:          t,
		Cost:           n.Cost(usual),
		lowCost:        n.Cost(fast),
		highCost:       n.Cost(slow),
	}
	if n.Link > 0 {
		o.Seconds, o.LowSeconds, o.HighSeconds = o.Cost, o.lowCost, o.highCost
	} else if n.HasPrices() {
		o.Price = o.Cost
	}
	return o, n.MetBy(fast)
}

// markCloseCall marks the best option that surely meets the floors, and those that might beat it, if there are any.
func markCloseCall(bestFirst []Option) {
	safe := slices.IndexFunc(bestFirst, func(o Option) bool { return !o.NearFloor })
	for i := range bestFirst {
		switch {
		case safe < 0:
			bestFirst[i].CloseCall = true
		case i < safe, i > safe && bestFirst[i].lowCost < bestFirst[safe].highCost:
			bestFirst[i].CloseCall = true
			bestFirst[safe].CloseCall = true
		}
	}
}
