package results

import (
	"fmt"
	"math"
	"strings"
)

// A Workload is how a plugin is called on a file.
type Workload struct {
	// Block is the size of the blocks that are coded each on its own, or 0.
	Block int64 `json:"block,omitempty"`
	// Lines says that each line is coded on its own, with its line feed.
	Lines   bool `json:"lines,omitempty"`
	Threads int  `json:"threads,omitempty"`
}

// InRecords reports whether a file is coded in parts, which are its records.
func (w Workload) InRecords() bool { return w.Block > 0 || w.Lines }

// Qualify adds to a name all that is not the usual workload: whole files on one thread.
func (w Workload) Qualify(name string) string {
	words := []string{name}
	if w.Block > 0 {
		words = append(words, fmt.Sprint("in blocks of ", w.Block))
	}
	if w.Lines {
		words = append(words, "line by line")
	}
	if w.Threads > 1 {
		words = append(words, fmt.Sprint("on ", w.Threads, " threads"))
	}
	return strings.Join(words, " ")
}

// sweepsThreads reports whether the run's cells differ in their threads.
func (r *Run) sweepsThreads() bool {
	for _, c := range r.Cells {
		if c.Threads != r.Cells[0].Threads {
			return true
		}
	}
	return r.SweepsThreads
}

// A Dictionary is what a cell's coder started each input from. It is not in the cell's size.
type Dictionary struct {
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"`
	// TrainedOn counts the records that it was trained on, which the run measured no plugin on. It is 0 for a user's file.
	TrainedOn int64 `json:"trained_on,omitempty"`
}

// A Subset says what a file is a sample of.
type Subset struct {
	Bytes int64 `json:"bytes"`
	Files int   `json:"files"`
	// Pieces is the number of stretches that the sample has of them.
	Pieces int `json:"pieces"`
	// Longest is the size of the longest of those, and Largest that of the largest file.
	Longest int64 `json:"longest_piece"`
	Largest int64 `json:"largest_file"`
	// Rate is the share to which a fast coder compresses a larger sample that this one was drawn from, and Margin its relative error.
	Rate   float64 `json:"rate,omitempty"`
	Margin float64 `json:"margin,omitempty"`
	// Whole says that nothing was left out, so that sizes are exact.
	Whole bool `json:"whole,omitempty"`
}

// IsSample reports whether figures on the file are estimates for more data.
func (f *File) IsSample() bool { return f.Subset != nil && !f.Subset.Whole }

// StandsFor is the size of the data that the file's figures are about.
func (f *File) StandsFor() int64 {
	if f.IsSample() {
		return f.Subset.Bytes
	}
	return f.Bytes
}

// ShareOf is what the dictionary adds to each of so many bytes of data. It is 0 for a nil one.
func (d *Dictionary) ShareOf(bytes int64) float64 {
	if d == nil {
		return 0
	}
	return float64(d.Bytes) / float64(bytes)
}

// FileName is the name under which a trained dictionary is saved. Another dictionary gets another name.
func (d *Dictionary) FileName(plugin string) string {
	return fmt.Sprintf("%s-%.8s.dict", plugin, d.SHA256)
}

// UnseenWindow is the factor by which a coder's window on the real files exceeds what it had on a sample's pieces.
func (c *Cell) UnseenWindow() float64 {
	s := c.File.Subset
	if s == nil || c.InRecords() {
		return 1
	}
	return max(1, float64(min(c.Plugin.Window, s.Largest))/float64(max(s.Longest, 1)))
}

// ExpectedPeak turns a peak on the cell's file into a high guess for the data that it stands for.
func (c *Cell) ExpectedPeak(peak float64) float64 {
	// The hungriest match finder, the binary tree of xz, takes about this much.
	const bytesPerWindowByte = 11
	factor := c.UnseenWindow()
	if factor == 1 {
		return peak
	}
	return min(peak*factor, peak+bytesPerWindowByte*(factor-1)*float64(c.File.Subset.Longest))
}

// samplingMargin is how far a speed on all the data may lie from that on the cell's sample. Speed follows
// compressibility, so it has about half the size's error. And a window that fills up leaves the CPU's cache.
func (c *Cell) samplingMargin() float64 {
	const least, perDoubling = 0.03, 0.025
	if !c.File.IsSample() || c.EncodedBytes == 0 {
		return 0
	}
	ofSize := float64(c.HighBytes)/float64(c.EncodedBytes) - 1
	return math.Hypot(least, ofSize/2) + perDoubling*math.Log2(c.UnseenWindow())
}

// BreakEven is the number of inputs from which the dictionary has saved more than its size, or 0 if it saves nothing.
func (c *Cell) BreakEven() int64 {
	return c.Dictionary.breakEven(c.UnprimedBytes-c.EncodedBytes, c.inputs())
}

func (d *Dictionary) breakEven(saved, inputs int64) int64 {
	if d == nil || saved <= 0 {
		return 0
	}
	return d.Bytes*inputs/saved + 1
}

func (c *Cell) inputs() int64 {
	switch {
	case c.InRecords():
		return c.Records
	case c.File.Subset != nil:
		return int64(c.File.Subset.Pieces)
	}
	return 1
}
