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
	// Seconds is the time to encode, transfer and decode, if there is a link.
	Seconds float64 `json:"seconds_per_mb,omitempty"`
	Spawns  bool    `json:"includes_process_start,omitempty"`
}

// Choose returns the timed coders that meet the needs, best first: by time if
// there is a link, and else by size. Speeds from different machines give none.
func (d *Dataset) Choose(n Needs) (options []Option) {
	for _, t := range d.Coders {
		if t.Rank == 0 || t.Encode == nil || t.Decode == nil || d.MixedMachines {
			continue
		}
		o := Option{
			Plugin:         t.Plugin.Label,
			Implementation: t.Plugin.Implementation,
			Ratio:          float64(t.EncodedBytes) / float64(d.Bytes),
			Encode:         t.Encode.Typical(),
			Decode:         t.Decode.Typical(),
			Spawns:         t.Plugin.Spawns,
		}
		if n.Link > 0 {
			o.Seconds = 1/o.Encode + o.Ratio/n.Link + 1/o.Decode
		}
		if o.Encode >= n.MinEncode && o.Decode >= n.MinDecode {
			options = append(options, o)
		}
	}
	slices.SortStableFunc(options, func(a, b Option) int { return cmp.Compare(a.Seconds, b.Seconds) })
	return options
}
