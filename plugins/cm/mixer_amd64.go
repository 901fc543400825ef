//go:build !noasm

package cm

import "github.com/entrobench/entrobench/plugins/internal/vector"

//go:generate go run ./gen -out gen_amd64.s -stubs gen_amd64.go -pkg cm

func dot(sums *[4]int32, inputs *row, weights *[selectors]*row, groups int) {
	if vector.Available {
		dotAVX2(sums, inputs, weights, groups)
	} else {
		dotPortable(sums, inputs, weights, groups)
	}
}

func train(errors *[4]int32, inputs *row, weights *[selectors]*row, groups int) {
	if vector.Available {
		trainAVX2(errors, inputs, weights, groups)
	} else {
		trainPortable(errors, inputs, weights, groups)
	}
}
