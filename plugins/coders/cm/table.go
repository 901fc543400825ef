package cm

import "github.com/entrobench/entrobench/sdk/model"

// lanes has one number for each decision within a digit. Lane 1 is for its first
// bit, and lanes 2i and 2i+1 are for the bit after lane i's 0 or 1.
type lanes = [16]int16

// A bucket is what one context knows of one digit. Lane 0 is a check of the
// context. Each other lane has the log-odds of a 1, in 4096ths, and in its lowest
// four bits how often it was used.
type bucket = lanes

// maxCount is also the mask of a count.
const maxCount = 15

// A table has two buckets in each cache line.
type table struct{ lines [][2]bucket }

var pool model.Pool[[2]bucket]

func newTable(bytes int64) table { return table{pool.Get(int(bytes / 64))} }

func (t *table) release() { pool.Put(t.lines) }

// inputs holds the buckets of one step: one for each context, and then a constant, whose weights are a bias.
type inputs struct {
	values   [maxInputs]bucket
	homes    [maxInputs]*bucket
	contexts int
}

const maxInputs = maxContexts + 1

func (in *inputs) start(contexts int) {
	in.contexts, in.homes[contexts] = contexts, new(bucket) // what it learns is thrown away
	for lane := range in.values[contexts] {
		in.values[contexts][lane] = 6000
	}
}

// findPortable reads each context's bucket, and returns how many it found. A new
// context takes the less used of its line's two.
func findPortable(in *inputs, t *table, contexts *[maxContexts]uint64, salt uint64) (known int) {
	for i, context := range contexts[:in.contexts] {
		key := (context + salt + uint64(i)*golden) * golden
		line, check := &t.lines[key>>32*uint64(len(t.lines))>>32], int16(key>>32^key)
		home := &line[0]
		if home[0] != check && (line[1][0] == check || line[1][1]&maxCount < home[1]&maxCount) {
			home = &line[1]
		}
		in.homes[i], in.values[i] = home, bucket{check}
		if home[0] == check {
			in.values[i] = *home
			known++
		}
	}
	return known
}
