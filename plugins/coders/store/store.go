// Package store holds the coder that does not compress.
package store

import "github.com/entrobench/entrobench/sdk"

// Copy shows the speed of memory, which no coder can beat.
var Copy = sdk.Encoder{
	Name: "copy",
	Doc:  "no compression: the speed of memory",
	New:  func(sdk.Params) (sdk.Codec, error) { return codec{}, nil },
}

type codec struct{}

func (codec) Encode(dst, src []byte) ([]byte, error) { return append(dst, src...), nil }
func (codec) Decode(dst, src []byte) ([]byte, error) { return append(dst, src...), nil }
