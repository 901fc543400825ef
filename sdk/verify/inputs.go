package verify

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
)

func noise(n int) []byte {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{byte(n)}).Read(data) // it cannot fail
	return data
}

// text has repeats and skewed letters, as coders expect.
func text(n int) []byte {
	words := strings.Fields("the of a to and in is that it for coder symbol entropy Naïve, 1948. model;")
	r := rand.New(rand.NewPCG(uint64(n), 0))
	var data []byte
	for len(data) < n {
		data = append(append(data, words[r.IntN(1+r.IntN(len(words)))]...), "       \n"[r.IntN(8)])
	}
	return data[:n]
}

// skewed has counts that halve from symbol to symbol, which asks for the longest codes.
func skewed() (data []byte) {
	for symbol := range 17 {
		data = append(data, bytes.Repeat([]byte{byte(255 - symbol)}, 1<<symbol)...)
	}
	rand.New(rand.NewPCG(1, 0)).Shuffle(len(data), func(i, j int) { data[i], data[j] = data[j], data[i] })
	return data
}

func allBytes() (data []byte) {
	for b := range 256 {
		data = append(data, byte(b))
	}
	return data
}

func empty() [][]byte { return [][]byte{{}} }

func tiny() [][]byte {
	return [][]byte{{0}, {255}, []byte("a"), []byte("ab"), []byte("aa"), []byte("aba"), {0, 0, 1, 0}, []byte("1.5\n-2\n")}
}

func constant() (inputs [][]byte) {
	for _, n := range []int{100, 256, 257, 70_000} {
		inputs = append(inputs, make([]byte, n), bytes.Repeat([]byte{255}, n))
	}
	return append(inputs, append(make([]byte, 70_000), 1), bytes.Repeat([]byte("ab"), 5000))
}

func random() [][]byte { return [][]byte{noise(10), noise(1000), noise(100_000), allBytes(), skewed()} }

func boundaries() (inputs [][]byte) {
	for size := 8; size <= 128<<10; size *= 2 {
		inputs = append(inputs, text(size-1), text(size), text(size+1))
	}
	return inputs
}

func large() [][]byte {
	return [][]byte{slices.Concat(text(1<<20), noise(200_000), make([]byte, 900_000), text(1<<20))}
}

func assorted() [][]byte {
	return [][]byte{{}, []byte("a"), make([]byte, 1000), text(5000), noise(5000), text(140_000)}
}

// damagedStreams cuts and alters real streams, above all near the start, where lengths are.
func damagedStreams(s Subject) (damaged [][]byte, _ error) {
	r := rand.New(rand.NewPCG(2, 0))
	for _, input := range [][]byte{text(40), text(3000), make([]byte, 3000), []byte(strings.Repeat("1.25\n-3.50\n7.75\n", 50))} {
		if !s.takes(input) {
			input = input[:s.MaxInput]
		}
		streams, err := s.encode(call{src: input})
		if skipped(err) {
			continue
		} else if err != nil {
			return nil, err
		}
		stream := streams[0]
		for i := range min(len(stream), 10) {
			at := r.IntN(len(stream))
			damaged = append(damaged, stream[:i], stream[:at],
				slices.Concat(stream[:i], []byte{^stream[i]}, stream[i+1:]),
				slices.Concat(stream[:at], []byte{stream[at] ^ 1<<r.IntN(8)}, stream[at+1:]),
				slices.Concat(stream[:i], bytes.Repeat([]byte{255}, 4), stream[i:]))
		}
		damaged = append(damaged, stream[:max(0, len(stream)-1)], append(slices.Clone(stream), noise(20)...))
	}
	damaged = append(damaged, noise(1), noise(100), make([]byte, 100), bytes.Repeat([]byte{255}, 100))
	slices.SortFunc(damaged, bytes.Compare)
	return slices.CompactFunc(damaged, bytes.Equal), nil
}
