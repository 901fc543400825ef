package dataset

import (
	"math/rand"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/quick"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/results"
)

// numberedLines returns a file whose lines all differ, and a resolver with that seed.
func numberedLines(t *testing.T, seed int, lengths []uint8) (*Resolver, *File, []string) {
	var lines []string
	for i, length := range slices.Concat(lengths, make([]uint8, 100)) {
		lines = append(lines, strconv.Itoa(i)+strings.Repeat("x", int(length))+"\n")
	}
	path := filepath.Join(t.TempDir(), "f")
	must(t, os.WriteFile(path, []byte(strings.Join(lines, "")), 0o600))
	f, err := newFile(path, "f")
	must(t, err)
	return &Resolver{Suite: &configs.Suite{Seed: seed}, Scratch: t.TempDir()}, f, lines
}

func sortedLines(t *testing.T, files ...*File) (lines []string) {
	for _, f := range files {
		text, err := os.ReadFile(f.Path)
		must(t, err)
		lines = slices.AppendSeq(lines, strings.Lines(string(text)))
	}
	slices.Sort(lines)
	return lines
}

func check(t *testing.T, property any) {
	if err := quick.Check(property, &quick.Config{MaxCount: 40, Rand: rand.New(rand.NewSource(1))}); err != nil {
		t.Error(err)
	}
}

func TestPiecesShareOutTheLinesExactly(t *testing.T) {
	check(t, func(lengths []uint8, piece uint8) bool {
		r, f, _ := numberedLines(t, 1, lengths)
		all, err := r.Subset(t.Context(), []*File{f}, "all", Sampling{Bytes: f.Bytes, Piece: int64(piece) + 1, Lines: true, Always: true})
		must(t, err)
		return slices.Equal(sortedLines(t, all), sortedLines(t, f))
	})
}

func TestEachLineIsForTrainingOrForMeasuring(t *testing.T) {
	check(t, func(seed int, lengths []uint8) bool {
		r, f, lines := numberedLines(t, seed, lengths)
		measured, training, err := r.HoldOut(t.Context(), []*File{f}, results.Workload{Lines: true})
		must(t, err)
		slices.Sort(lines)
		return slices.Equal(sortedLines(t, measured[0], training), lines) && len(training.Pieces) > len(lines)/4
	})
}

func TestEveryPartOfTheDataIsAsLikelyToBeDrawn(t *testing.T) {
	const seeds, piece = 400, 100
	r, f, _ := numberedLines(t, 0, slices.Repeat([]uint8{50}, 30))
	drawn := make([]int, f.Bytes/piece)
	for seed := range seeds {
		r.Suite.Seed = seed
		stretches, err := r.draw(stretchesOf([]*File{f}), f.Bytes, Sampling{Bytes: f.Bytes / 4, Piece: piece})
		must(t, err)
		for _, s := range stretches {
			if s.Bytes == piece {
				drawn[s.at/piece]++
			}
		}
	}
	if slices.Min(drawn) < seeds/6 || slices.Max(drawn) > seeds/3 {
		t.Error(drawn)
	}
}
