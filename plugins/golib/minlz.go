package golib

import (
	"slices"

	"github.com/minio/minlz"

	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/frame"
)

// MinLZ is that format's reference library. The format limits a block to
// 8 MiB, so a longer input is cut into blocks.
var MinLZ = sdk.Encoder{
	Name:    "minlz",
	Doc:     "MinLZ blocks without a checksum, from minio/minlz",
	Library: "github.com/minio/minlz",
	Params:  []sdk.Param{sdk.Int("level", minlz.LevelBalanced, minlz.LevelSuperFast, minlz.LevelSmallest, "-1 is fastest, 0 stores, 3 is smallest")},
	New:     func(p sdk.Params) (sdk.Codec, error) { return minlzCodec{p.Int("level")}, nil },
}

type minlzCodec struct {
	level int
}

// minlzLengthSize is the size of the length before each block. It is fixed, so
// that the library can write the block in place.
const minlzLengthSize = 3

func (c minlzCodec) Encode(dst, src []byte) ([]byte, error) {
	for block := range slices.Chunk(src, minlz.MaxBlockSize) {
		dst = slices.Grow(dst, minlzLengthSize+minlz.MaxEncodedLen(len(block)))
		room := dst[len(dst):cap(dst)]
		code, err := minlz.Encode(room[minlzLengthSize:], block, c.level)
		if err != nil {
			return nil, err
		}
		n := len(code)
		dst = append(dst, byte(n), byte(n>>8), byte(n>>16))
		dst = dst[:len(dst)+n]
	}
	return dst, nil
}

func (minlzCodec) Decode(dst, src []byte) ([]byte, error) {
	for len(src) > 0 {
		if len(src) < minlzLengthSize {
			return nil, frame.ErrDamaged
		}
		end := minlzLengthSize + (int(src[0]) | int(src[1])<<8 | int(src[2])<<16)
		if end > len(src) {
			return nil, frame.ErrDamaged
		}
		code := src[minlzLengthSize:end]
		// The library would also take a Snappy block, which may claim 4 GiB.
		isMinLZ, size, err := minlz.IsMinLZ(code)
		if err != nil || !isMinLZ {
			return nil, frame.ErrDamaged
		}
		dst = slices.Grow(dst, size)
		block, err := minlz.Decode(dst[len(dst):], code)
		if err != nil {
			return nil, err
		}
		dst, src = dst[:len(dst)+len(block)], src[end:]
	}
	return dst, nil
}
