//go:build !noasm

package cm

import "github.com/entrobench/entrobench/plugins/internal/vector"

//go:generate go run ./gen -out gen_amd64.s -stubs gen_amd64.go -pkg cm

func dot(sums *[4]int32, inputs *row, weights *[selectors]*row) {
	if vector.Available {
		dotAVX2(sums, inputs, weights)
	} else {
		dotPortable(sums, inputs, weights)
	}
}

func train(errors *[4]int32, inputs *row, weights *[selectors]*row) {
	if vector.Available {
		trainAVX2(errors, inputs, weights)
	} else {
		trainPortable(errors, inputs, weights)
	}
}

func predict(inputs *row, buckets *[lanes]*bucket, h *histories, node int) uint32 {
	if vector.Available {
		return predictAVX2(inputs, buckets, h, node)
	}
	return predictPortable(inputs, buckets, h, node)
}

func update(buckets *[lanes]*bucket, h *histories, node, bit int) {
	if vector.Available {
		updateAVX2(buckets, h, node, bit)
	} else {
		updatePortable(buckets, h, node, bit)
	}
}
