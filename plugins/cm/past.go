package cm

// A contextKind is one way to sum up the past.
type contextKind int

const (
	order0 contextKind = iota
	order1
	order2
	order3
	order4
	order5
	order6
	word     // the letters of this word so far
	twoWords // and the word before
)

type past struct {
	orders  [order6 + 1]uint64
	symbols [2]uint64
	words   [2]uint64
	letters uint32 // in this word so far
	// hashes holds the contexts in use.
	hashes [lanes]uint64
}

func combine(a, b uint64) uint64 {
	a = (a + b + 1) * 0x9e3779b97f4a7c15
	return a ^ a>>29
}

func isLetter(symbol uint64) bool { return symbol|0x20-'a' < 26 || symbol >= 0x80 }

func (p *past) add(symbol int, kinds []contextKind) {
	s := uint64(symbol)
	if p.letters++; !isLetter(s) {
		p.letters = 0
	}
	for k := order6; k > 0; k-- {
		p.orders[k] = combine(p.orders[k-1], s)
	}
	p.symbols = [2]uint64{s, p.symbols[0]}
	switch {
	case s < 0x80 && isLetter(s):
		p.words[0] = combine(p.words[0], s|0x20)
	case s >= 0x80:
		p.words[0] = combine(p.words[0], s)
	case p.words[0] != 0:
		p.words = [2]uint64{0, p.words[0]}
	}
	for i, kind := range kinds {
		p.hashes[i] = p.hash(kind)
	}
}

func (p *past) hash(kind contextKind) uint64 {
	var hash uint64
	switch kind {
	case word:
		hash = combine(p.words[0], p.symbols[0])
	case twoWords:
		hash = combine(combine(p.words[1], p.symbols[0]), p.words[0])
	default:
		hash = p.orders[kind]
	}
	return combine(hash, uint64(kind)<<56)
}

// class sorts the last two symbols roughly, into 32 kinds.
func (p *past) class() uint32 { return uint32(p.symbols[0]>>4&7<<2 | p.symbols[1]>>5&3) }
