package sdk

import (
	"bytes"

	"github.com/entrobench/entrobench/sdk/filter"
	"github.com/entrobench/entrobench/sdk/frame"
)

// filtered is a codec behind a chain of filters. Its stream is the chain's header, and then the codec's own.
type filtered struct {
	codec Codec
	chain *filter.Chain
	// decoded is the codec's output, before the filters are undone.
	decoded []byte
}

func newFiltered(codec Codec, chain string) (*filtered, error) {
	parsed, err := filter.Parse(chain)
	return &filtered{codec: codec, chain: parsed}, err
}

func (f *filtered) Encode(dst, src []byte) ([]byte, error) {
	return f.codec.Encode(append(dst, f.chain.Header()...), f.chain.Forward(src))
}

func (f *filtered) Decode(dst, src []byte) ([]byte, error) {
	stream, found := bytes.CutPrefix(src, f.chain.Header())
	if !found {
		return nil, frame.ErrDamaged
	}
	decoded, err := f.codec.Decode(f.decoded[:0], stream)
	if err != nil {
		return nil, err
	}
	f.decoded = decoded
	return f.chain.Inverse(dst, decoded), nil
}
