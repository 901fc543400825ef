package prefix

import (
	"encoding/binary"
	"math/bits"
)

// A Writer appends bits, most significant first.
type Writer struct {
	Bytes   []byte
	pending uint64
	count   int
}

// Write writes value in that many bits, at most MaxLength.
func (w *Writer) Write(value uint64, width int) {
	if w.count+width > 64 {
		w.flush()
	}
	w.pending, w.count = w.pending<<(width&63)|value, w.count+width
}

func (w *Writer) flush() {
	end := len(w.Bytes) + w.count/8
	w.Bytes, w.count = binary.BigEndian.AppendUint64(w.Bytes, w.pending<<(64-w.count))[:end], w.count%8
}

// Finish fills the last byte with zeros.
func (w *Writer) Finish() []byte {
	w.Write(0, -w.count&7)
	w.flush()
	return w.Bytes
}

// Gamma writes n, from 1, in Elias's gamma code: its digits, after one zero fewer.
func (w *Writer) Gamma(n uint64) {
	digits := bits.Len64(n)
	if 2*digits <= MaxLength {
		w.Write(n, 2*digits-1)
		return
	}
	w.Write(0, digits-1)
	w.Write(n, digits)
}

// Delta writes n, from 1, in Elias's delta code: its number of digits in gamma, and all but the first.
func (w *Writer) Delta(n uint64) {
	digits := bits.Len64(n)
	w.Gamma(uint64(digits))
	w.Write(n&^(1<<(digits-1)), digits-1)
}

// Golomb writes n, from 0, as n/m in unary and the remainder in as few bits as can be.
func (w *Writer) Golomb(n, m uint64) {
	for zeros := n / m; zeros > 0; zeros -= min(zeros, MaxLength) {
		w.Write(0, int(min(zeros, MaxLength)))
	}
	w.Write(1, 1)
	if width, short := remainders(m); n%m < short {
		w.Write(n%m, width)
	} else {
		w.Write(n%m+short, width+1)
	}
}

// remainders returns the width of the short remainders below m, and how many they are.
func remainders(m uint64) (width int, short uint64) {
	width = bits.Len64(m) - 1
	return width, 2<<width - m
}

// A Reader reads what a Writer wrote, and then zeros.
type Reader struct {
	Bytes []byte
	// At counts the bits that were read.
	At int
}

// Peek returns at least MaxLength of the next bits, at the top.
func (r *Reader) Peek() uint64 {
	if at := r.At >> 3; at+8 <= len(r.Bytes) {
		return binary.BigEndian.Uint64(r.Bytes[at:]) << (r.At & 7)
	}
	return r.peekEnd()
}

func (r *Reader) peekEnd() uint64 {
	var end [8]byte
	copy(end[:], r.Rest(r.At>>3))
	return binary.BigEndian.Uint64(end[:]) << (r.At & 7)
}

// Rest returns the bytes from one on, if there are any.
func (r *Reader) Rest(from int) []byte { return r.Bytes[min(from, len(r.Bytes)):] }

// Finish returns the bytes after the last one that was read from.
func (r *Reader) Finish() []byte { return r.Rest((r.At + 7) >> 3) }

// Overrun reports whether more bits were read than there are, or a code was too long to be one.
func (r *Reader) Overrun() bool { return r.At > 8*len(r.Bytes) }

func (r *Reader) fail() { r.At = 8*len(r.Bytes) + 1 }

// Read reads that many bits, at most MaxLength.
func (r *Reader) Read(width int) uint64 {
	value := r.Peek() >> (64 - width)
	r.At += width
	return value
}

// Gamma is the inverse of Writer.Gamma.
func (r *Reader) Gamma() uint64 {
	next := r.Peek()
	switch zeros := bits.LeadingZeros64(next); {
	case 2*zeros < MaxLength:
		r.At += 2*zeros + 1
		return next >> ((63 - 2*zeros) & 63)
	case zeros < MaxLength:
		r.At += zeros
		return r.Read(zeros + 1)
	}
	r.fail()
	return 1
}

// Delta is the inverse of Writer.Delta.
func (r *Reader) Delta() uint64 {
	digits := int(min(r.Gamma(), MaxLength))
	return 1<<(digits-1) | r.Read(digits-1)
}

// Golomb is the inverse of Writer.Golomb.
func (r *Reader) Golomb(m uint64) uint64 {
	start := r.At
	for r.Peek()>>(64-MaxLength) == 0 && !r.Overrun() {
		r.At += MaxLength
	}
	r.At += bits.LeadingZeros64(r.Peek()) + 1
	quotient := uint64(r.At - start - 1)
	width, short := remainders(m)
	remainder := r.Read(width)
	if remainder >= short {
		remainder = remainder<<1 + r.Read(1) - short
	}
	return quotient*m + remainder
}

// WriteSparse writes a table in which most entries are 0 or small, and none has over 28 bits: for each run
// of entries that are not 0, where it starts, its length and its entries.
func WriteSparse[T uint8 | uint32](w *Writer, table []T) {
	for used, end := usedLength(table), 0; end < len(table); {
		start := end
		for start < used && table[start] == 0 {
			start++
		}
		if start == used {
			w.Gamma(uint64(len(table) - end + 1))
			return
		}
		w.Gamma(uint64(start - end + 1))
		for end = start; end < len(table) && table[end] != 0; {
			end++
		}
		w.Gamma(uint64(end - start))
		for _, entry := range table[start:end] {
			w.Write(uint64(entry), 2*bits.Len32(uint32(entry))-1) // its gamma code
		}
	}
}

// ReadSparse fills a table of zeros. An entry over limit is an overrun.
func ReadSparse[T uint8 | uint32](r *Reader, table []T, limit T) {
	for at, size := uint64(0), uint64(len(table)); at < size && !r.Overrun(); {
		if at += r.Gamma() - 1; at >= size {
			return
		}
		for end := min(at+r.Gamma(), size); at < end; at++ {
			entry := r.Gamma()
			if table[at] = T(entry); entry > uint64(limit) {
				r.fail()
				return
			}
		}
	}
}
