//go:build !noasm

package cm

import "github.com/entrobench/entrobench/plugins/internal/vector"

//go:generate go run ./gen -out gen_amd64.s -stubs gen_amd64.go -pkg cm

func fetch(t *table, contexts []uint64, salt uint64) { prefetch(t.lines, contexts, salt) }

func find(in *inputs, t *table, contexts *[maxContexts]uint64, salt uint64) int {
	if vector.Available {
		return findAVX2(&in.values, &in.homes, t.lines, contexts[:in.contexts], salt)
	}
	return findPortable(in, t, contexts, salt)
}

func mix(logits *lanes, in *inputs, rows *[3]*row) {
	if vector.Available {
		mixAVX2(logits, in.values[:in.contexts+1], rows)
	} else {
		mixPortable(logits, in, rows)
	}
}

func learn(in *inputs, rows *[3]*row, l *lesson) {
	if vector.Available {
		learnAVX2(in.values[:in.contexts+1], &in.homes, rows, &l.misses, l.digit, l.rate, &surprise, &rules)
	} else {
		learnPortable(in, rows, l)
	}
}
