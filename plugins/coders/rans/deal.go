package rans

import "encoding/binary"

// run is how many bytes in a row go to one lane. Only the first has the wrong
// context. It is no power of two, whose strides would share places in the cache.
const run = 1000

// deal turns text into rows in which each byte follows the one before it in the
// text, in the same lane; or, with back, rows into text.
func deal(rows, text []byte, lanes int, back bool) {
	for len(text) >= lanes {
		n := min(run, len(text)/lanes)
		if back {
			transpose(text, rows, n, lanes)
		} else {
			transpose(rows, text, lanes, n)
		}
		rows, text = rows[n*lanes:], text[n*lanes:]
	}
	if back {
		copy(text, rows)
	} else {
		copy(rows, text)
	}
}

// transpose writes a matrix of that height and width with its rows for columns.
func transpose(to, from []byte, height, width int) {
	for y := 0; y < height&^7; y += 8 {
		transposeStrip(to[y:], from[y*width:], height, width)
	}
	for y := range height {
		x := width &^ 7
		if y >= height&^7 {
			x = 0
		}
		for ; x < width; x++ {
			to[x*height+y] = from[y*width+x]
		}
	}
}

// transposeStripPortable does the whole 8×8 squares of eight rows, by swapping ever smaller quarters.
func transposeStripPortable(to, from []byte, height, width int) {
	for x := 0; x+8 <= width; x += 8 {
		var v [8]uint64
		for i := range v {
			v[i] = binary.LittleEndian.Uint64(from[i*width+x:])
		}
		for step, mask := 4, uint64(1<<32-1); step > 0; step, mask = step/2, mask^mask<<(4*step) {
			for i := 0; i < 8; i = (i + step + 1) &^ step {
				swapped := (v[i]>>(8*step) ^ v[i+step]) & mask
				v[i], v[i+step] = v[i]^swapped<<(8*step), v[i+step]^swapped
			}
		}
		for i, row := range v {
			binary.LittleEndian.PutUint64(to[(x+i)*height:], row)
		}
	}
}
