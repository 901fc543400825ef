package prefixes

import (
	"bytes"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/entrobench/entrobench/plugins/coders/ppm"
	"github.com/entrobench/entrobench/sdk/frame"
	"github.com/entrobench/entrobench/sdk/prefix"
)

// maxToken bounds what one symbol of a damaged stream can stand for.
const maxToken = 255

// A dictionary coder cuts its input into tokens, given the length of the first.
// Its stream lists them in order, each as what it shares with the last and the
// rest, coded with PPM. Their Huffman code follows.
type dictionary func(text []byte) int

// firstWord takes letters and the space after them, or else the bytes up to the next letter.
func firstWord(text []byte) (n int) {
	letter := func(b byte) bool { return b >= 0x80 || b|0x20-'a' < 26 || b-'0' < 10 }
	for n < min(len(text), maxToken-1) && letter(text[n]) == letter(text[0]) {
		n++
	}
	if n < len(text) && text[n] == ' ' {
		n++
	}
	return n
}

func (first dictionary) tokens(text []byte) func(yield func([]byte) bool) {
	return func(yield func([]byte) bool) {
		for n := 0; n < len(text); {
			text = text[n:]
			if n = first(text); !yield(text[:n]) {
				return
			}
		}
	}
}

func (first dictionary) Encode(dst, src []byte) ([]byte, error) {
	ids := map[string]int{} // counts, at first
	for token := range first.tokens(src) {
		ids[string(token)]++
	}
	var list []byte
	weights, last := make([]uint64, len(ids)), ""
	for id, token := range slices.Sorted(maps.Keys(ids)) {
		shared := 0
		for shared < len(last) && last[shared] == token[shared] {
			shared++
		}
		list = frame.AppendPart(binary.AppendUvarint(list, uint64(shared)), []byte(token[shared:]))
		weights[id], ids[token], last = uint64(ids[token]), id, token
	}
	return frame.Encode(dst, len(src), func(dst []byte) ([]byte, error) {
		packed, err := ppm.Codec(2).Encode(nil, list)
		w := prefix.Writer{Bytes: frame.AppendPart(dst, packed)}
		var code prefix.Code
		code.Set(prefix.Huffman(weights, 32))
		code.WriteTable(&w)
		for token := range first.tokens(src) {
			code.Write(&w, ids[string(token)])
		}
		return w.Finish(), err
	})
}

func (dictionary) Decode(dst, src []byte) ([]byte, error) {
	return decodeBits(dst, src, func(dst []byte, n int, r *prefix.Reader) []byte {
		tokens, rest := readTokens(r.Bytes, n)
		r.Bytes = rest
		var code prefix.Code
		code.ReadTable(r, len(tokens))
		for end := len(dst) + n; len(dst) < end && len(tokens) > 0 && !r.Overrun(); {
			dst = append(dst, tokens[code.Read(r)]...)
		}
		return dst
	})
}

// readTokens returns none for a damaged list. Each token occurs, so together they fit in n bytes.
func readTokens(src []byte, n int) (tokens [][]byte, rest []byte) {
	packed, rest, err := frame.Part(src)
	if size, _, _ := frame.Length(packed); err != nil || size > 3*n {
		return nil, nil
	}
	list, err := ppm.Codec(2).Decode(nil, packed)
	for last := []byte{}; len(list) > 0 && err == nil; tokens = append(tokens, last) {
		var shared int
		var own []byte
		if shared, list, err = frame.Number(list, len(last)); err == nil {
			own, list, err = frame.Part(list)
		}
		if last, n = append(bytes.Clone(last[:shared]), own...), n-shared-len(own); len(own) == 0 || n < 0 {
			return nil, nil
		}
	}
	return tokens, rest
}
