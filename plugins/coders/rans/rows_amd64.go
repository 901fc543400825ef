//go:build !noasm

package rans

import "github.com/entrobench/entrobench/plugins/internal/vector"

//go:generate go run ./gen -out gen_amd64.s -stubs gen_amd64.go -pkg rans

func (l *lanes) encodeRows(room, data []byte, first int, table []uint32) int {
	switch {
	case !vector.Available:
		return l.encodePortable(room, data, first, table)
	case l.contexts != 0:
		return encodeOrder1(&l.states, l.count, l.width, room, data[first:], table, nil, nil)
	}
	if next := l.ahead.Take(len(data)); next != nil {
		return encodeAndCount(&l.states, l.count, l.width, room, data, table, next, (*[4][264]uint32)(&l.ahead.Lanes))
	}
	return encodeOrder0(&l.states, l.count, l.width, room, data, table, nil, nil)
}

func (l *lanes) decodeRows(out, words []byte, table []uint32) int {
	if !vector.Available {
		return l.decodePortable(out, words, table)
	}
	return decodeAVX2(&l.states, &l.slots, l.count, l.width, l.contexts, out, words, table)
}

func transposeStrip(to, from []byte, height, width int) {
	if vector.Available && width >= 8 {
		transposeAVX2(to, from, height, width)
	} else {
		transposeStripPortable(to, from, height, width)
	}
}
