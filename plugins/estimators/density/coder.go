package density

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/entrobench/entrobench/plugins/coders/ppm"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/arith"
	"github.com/entrobench/entrobench/sdk/frame"
)

// Reals gives back any file byte for byte, and is short on tables of numbers.
var Reals = sdk.Encoder{
	Name:   "reals",
	Doc:    "columns of numbers in text, by the models of density",
	Params: []sdk.Param{sdk.Choice("model", append([]string{"best"}, familyNames()...), "best picks one for each column")},
	New:    func(p sdk.Params) (sdk.Codec, error) { return codec(p.Text("model")), nil },
}

// A stream is the skeleton in PPM, the decimal mark, and for each column its
// format, its family, its range and parameters, and its cells' arithmetic code.
type codec string

const skeletonOrder = 4

func (name codec) fit(cells []int64) (family int, params []int64) {
	shortest := math.Inf(1)
	for i, f := range families {
		if name != "best" && string(name) != f.name {
			continue
		}
		own := f.fit(cells)
		if bits := paramBits(own) + dataBits(f.law(own), cells); bits < shortest || params == nil {
			family, params, shortest = i, own, bits
		}
	}
	return family, params
}

func (name codec) Encode(dst, src []byte) ([]byte, error) {
	s := parseSheet(src)
	skeleton, err := ppm.Codec(skeletonOrder).Encode(nil, s.skeleton)
	dst = append(frame.AppendPart(dst, skeleton), s.mark)
	for _, col := range s.columns {
		family, params := name.fit(col.cells)
		format, lo, hi := byte(family<<5|col.places), slices.Min(col.cells), slices.Max(col.cells)
		if col.trimmed {
			format |= 1 << 4
		}
		var numbers []byte
		for _, n := range append([]int64{lo, hi - lo}, params...) {
			numbers = binary.AppendVarint(numbers, n)
		}
		c, l := arith.NewEncoder(nil), families[family].law(params)
		for _, cell := range col.cells {
			bisect(c, l, lo, hi+1, cell)
		}
		dst = frame.AppendPart(frame.AppendPart(append(dst, format), numbers), c.Finish())
	}
	return dst, err
}

// bisect codes a cell from lo up to hi by halves. No half is ever impossible, so an outlier has a price.
func bisect(c *arith.Coder, l law, lo, hi, cell int64) int64 {
	for start, end := l.below(lo), l.below(hi); hi-lo > 1; {
		middle := lo + (hi-lo)/2
		split, upper, bit := l.below(middle), 0.5, 0
		if share := (end - split) / (end - start); share >= 0 && share <= 1 {
			upper = share
		}
		if cell >= middle {
			bit = 1
		}
		if c.Bit(min(max(uint32(upper*arith.One), 1), arith.One-1), bit) == 1 {
			lo, start = middle, split
		} else {
			hi, end = middle, split
		}
	}
	return lo
}

func (codec) Decode(dst, src []byte) ([]byte, error) {
	packed, src, err := frame.Part(src)
	if err != nil || len(src) == 0 {
		return nil, frame.ErrDamaged
	}
	s := &sheet{mark: src[0]}
	if s.skeleton, err = ppm.Codec(skeletonOrder).Decode(nil, packed); err != nil {
		return nil, err
	}
	var sizes []int
	s.eachNumber(func(byte) {}, func(_, k, row int) { sizes = append(sizes, make([]int, max(0, k+1-len(sizes)))...); sizes[k] = row + 1 })
	s.columns, src = make([]column, len(sizes)), src[1:]
	for k, n := range sizes {
		if src, err = s.columns[k].decode(src, n); err != nil {
			return nil, err
		}
	}
	return s.appendText(dst), nil
}

func (c *column) decode(src []byte, n int) (rest []byte, err error) {
	if len(src) == 0 {
		return nil, frame.ErrDamaged
	}
	family := int(src[0] >> 5)
	c.places, c.trimmed = int(src[0]&15), src[0]&(1<<4) != 0
	packed, src, _ := frame.Part(src[1:]) // its error shows in the next
	code, rest, err := frame.Part(src)
	var numbers []int64
	for len(packed) > 0 {
		number, size := binary.Varint(packed)
		if size <= 0 || number > maxParam || number < -maxParam {
			return nil, frame.ErrDamaged
		}
		numbers, packed = append(numbers, number), packed[size:]
	}
	if err != nil || family >= len(families) || c.places > maxDigits || len(numbers) < 2 {
		return nil, frame.ErrDamaged
	}
	coder, l := arith.NewDecoder(code), families[family].law(numbers[2:])
	for range n {
		if l == nil || coder.Overrun() {
			return nil, frame.ErrDamaged
		}
		c.cells = append(c.cells, bisect(coder, l, numbers[0], numbers[0]+numbers[1]+1, 0))
	}
	return rest, nil
}
