// This is an entrobench encoder. It copies its input: make it do better.
package main

import "github.com/entrobench/entrobench/sdk"

type codec struct{}

// Both methods append to dst. Decode gets what Encode gave and nothing else.
func (codec) Encode(dst, src []byte) ([]byte, error) { return append(dst, src...), nil }
func (codec) Decode(dst, src []byte) ([]byte, error) { return append(dst, src...), nil }

var plugin = sdk.Encoder{
	Name: "example",
	New:  func(sdk.Params) (sdk.Codec, error) { return codec{}, nil },
}

func main() { sdk.Serve(plugin) }
