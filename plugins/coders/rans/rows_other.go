//go:build !amd64 || noasm

package rans

func (l *lanes) encodeRows(room, data []byte, first int, table []uint32) int {
	return l.encodePortable(room, data, first, table)
}

func (l *lanes) decodeRows(out, words []byte, table []uint32) int {
	return l.decodePortable(out, words, table)
}

var transposeStrip = transposeStripPortable
