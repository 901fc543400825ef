package results

import (
	"errors"
	"math"
)

// Needs are what a user asks of a coder. Speeds are in MB/s, and a figure of 0 asks nothing.
type Needs struct {
	MinEncode float64 `json:"min_encode_mb_s,omitempty"`
	MinDecode float64 `json:"min_decode_mb_s,omitempty"`
	// MaxMemory caps the coder's own peak in either direction, in bytes.
	MaxMemory float64 `json:"max_memory_bytes,omitempty"`
	// Link is the speed at which encoded bytes travel.
	Link float64 `json:"link_mb_s,omitempty"`
	// StoragePrice is that of keeping one GB for as long as the data is kept, and CPUPrice that of one core for an hour.
	StoragePrice float64 `json:"storage_price,omitempty"`
	CPUPrice     float64 `json:"cpu_price,omitempty"`
	// Reads is how often the data is decoded for each time that it is encoded. It goes with the prices.
	Reads float64 `json:"reads,omitempty"`
}

// A Profile is how a coder does on some data.
type Profile struct {
	// Size is the encoded size over the original.
	Size float64
	// The speeds are in MB/s, and Memory in bytes.
	Encode, Decode, Memory float64
	// Cores is how many it is given, and so paid for. 0 stands for one.
	Cores float64
	// Doublings says how far its window reaches beyond the pieces that it was tried on, which leaves its size in doubt.
	Doublings float64
}

// Raw is the profile of leaving the data as it is.
var Raw = Profile{Size: 1, Encode: math.Inf(1), Decode: math.Inf(1)}

// Validate refuses needs that contradict each other.
func (n Needs) Validate() error {
	for _, x := range []float64{n.MinEncode, n.MinDecode, n.MaxMemory, n.Link, n.StoragePrice, n.CPUPrice, n.Reads} {
		if !(x >= 0) || math.IsInf(x, 0) {
			return errors.New("a speed, a price or a number of reads cannot be negative or infinite")
		}
	}
	switch {
	case (n.StoragePrice > 0) != (n.CPUPrice > 0):
		return errors.New("--storage-price and --cpu-price go together, and both must be above 0")
	case n.Reads > 0 && !n.HasPrices():
		return errors.New("--reads has no effect without --storage-price and --cpu-price")
	case n.Link > 0 && n.HasPrices():
		return errors.New("--link-speed asks for the least time, and prices for the least money; give one")
	}
	return nil
}

// HasPrices reports whether the cost is money.
func (n Needs) HasPrices() bool { return n.StoragePrice > 0 }

// CountsTime reports whether the cost is more than the size.
func (n Needs) CountsTime() bool { return n.Link > 0 || n.HasPrices() }

// MetBy reports whether a coder keeps to the floors and the cap.
func (n Needs) MetBy(p Profile) bool {
	return p.Encode >= n.MinEncode && p.Decode >= n.MinDecode && (n.MaxMemory == 0 || p.Memory <= n.MaxMemory)
}

// Cost is what the choice makes least: the seconds for one MB over a link, the price of one GB, or else the size.
func (n Needs) Cost(p Profile) float64 {
	const megabytesPerGB, secondsPerHour = 1000, 3600
	switch {
	case n.Link > 0:
		return 1/p.Encode + p.Size/n.Link + 1/p.Decode
	case n.HasPrices():
		hours := max(p.Cores, 1) * megabytesPerGB * (1/p.Encode + n.Reads/p.Decode) / secondsPerHour
		return n.StoragePrice*p.Size + n.CPUPrice*hours
	}
	return p.Size
}

// RawWins reports whether the data is better left as it is than coded by this option.
func (n Needs) RawWins(o Option) bool { return n.Cost(Raw) <= o.Cost }
