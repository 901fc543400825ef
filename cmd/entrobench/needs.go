package main

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"github.com/dustin/go-humanize"
	"github.com/spf13/pflag"

	"github.com/entrobench/entrobench/results"
)

// needFlags lists those of addNeedFlags.
var needFlags = []string{"min-encode", "min-decode", "max-memory", "link-speed", "storage-price", "cpu-price", "reads"}

func addNeedFlags(f *pflag.FlagSet, n *results.Needs) {
	add := func(name string, into *float64, parse func(string) (float64, error), usage string) {
		f.Func(name, usage, func(text string) (err error) {
			*into, err = parse(text)
			// Data is usually read once, which matters only with prices.
			if name == "cpu-price" && !f.Changed("reads") {
				n.Reads = 1
			}
			return err
		})
	}
	add("min-encode", &n.MinEncode, parseSpeed, "choose among coders that encode at this `speed` or more, such as 100 (MB/s) or 1GB/s")
	add("min-decode", &n.MinDecode, parseSpeed, "choose among coders that decode at this `speed` or more")
	add("max-memory", &n.MaxMemory, parseMemory, "choose among coders whose own peak memory is at most this `size`")
	add("link-speed", &n.Link, parseSpeed, "choose by the time to encode, transfer at this `speed`, and decode; such as 1Gbit/s")
	add("storage-price", &n.StoragePrice, parseNumber, "choose by money: the `price` of keeping one GB for as long as the data is kept")
	add("cpu-price", &n.CPUPrice, parseNumber, "the `price` of one core for an hour")
	add("reads", &n.Reads, parseNumber, "with prices: the `number` of reads for each write (default 1)")
}

func parseNumber(text string) (float64, error) {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return 0, errors.New("write a plain number, such as 0.05")
	}
	return x, nil
}

var sizeSyntax = regexp.MustCompile(`^\d*\.?\d+ ?[A-Za-z]*$`)

func parseMemory(text string) (float64, error) {
	bytes, err := humanize.ParseBytes(text)
	if err != nil || !sizeSyntax.MatchString(text) || bytes < 1000 {
		return 0, errors.New("write a size of 1KB or more, such as 64MB")
	}
	return float64(bytes), nil
}

// speedSyntax has a number, a prefix, and then a unit of bytes or one of bits.
var speedSyntax = regexp.MustCompile(`^(\d*\.?\d+) ?([kKmMgGtT]i?)?(?:(B|B/s|Bps)|(bit|bit/s|bits/s|bps|b|b/s))$`)

// parseSpeed returns MB/s, which is also the unit of a plain number.
func parseSpeed(text string) (float64, error) {
	if x, err := strconv.ParseFloat(text, 64); err == nil {
		return x, nil
	}
	parts := speedSyntax.FindStringSubmatch(text)
	if parts == nil {
		return 0, errors.New("write a speed such as 500 (MB/s), 1.5GB/s or 10Gbit/s")
	}
	number, prefix, bitUnit := parts[1], parts[2], parts[4]
	if bitUnit == "b" || bitUnit == "b/s" {
		return 0, fmt.Errorf("a small b is written for both bits and bytes; write %s%sbit/s or %[1]s%[2]sB/s", number, prefix)
	}
	// The pattern has checked both.
	x, _ := strconv.ParseFloat(number, 64)
	unit, _ := humanize.ParseBytes("1" + prefix + "B")
	if bitUnit != "" {
		x /= 8
	}
	return x * float64(unit) / 1e6, nil
}
