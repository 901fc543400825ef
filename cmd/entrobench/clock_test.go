package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/entrobench/entrobench/harness/testenv"
	"github.com/entrobench/entrobench/plugins/golib"
	"github.com/entrobench/entrobench/sdk/spec"
)

// BenchmarkAgainstPlainLoop divides the best speed that entrobench reports by
// that of the same call in a plain loop.
func BenchmarkAgainstPlainLoop(b *testing.B) {
	text := bytes.Repeat(testenv.Corpus(b, "silesia/dickens"), 3)
	for _, size := range []int{4e3, 1e6, 30e6} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			data, path := text[:size], filepath.Join(b.TempDir(), "data")
			codec, err := golib.Zstd.New(spec.Defaults(golib.Zstd.Params))
			if err != nil || os.WriteFile(path, data, 0o644) != nil {
				b.Fatal("no set-up:", err)
			}
			stream, _ := codec.Encode(nil, data)
			compareLoops(b, path, "go-zstd", func() (encode, decode float64) {
				return bestSpeed(codec.Encode, data, size), bestSpeed(codec.Decode, stream, size)
			})
		})
	}
}

// compareLoops runs entrobench and a plain loop in turn, and reports the ratios of their best speeds.
func compareLoops(b *testing.B, path, plugin string, loop func() (encode, decode float64)) {
	var reported, plain cell
	for b.Loop() {
		out, _ := exec.Command(binary, "run", path, "-p", plugin, "--samples", "1", "--format", "json", "-o", filepath.Join(b.TempDir(), "r")).Output()
		var doc struct{ Cells []cell }
		if err := json.Unmarshal(out, &doc); err != nil {
			b.Fatal(err)
		}
		reported.EncodeBest = max(reported.EncodeBest, doc.Cells[0].EncodeBest)
		reported.DecodeBest = max(reported.DecodeBest, doc.Cells[0].DecodeBest)
		encode, decode := loop()
		plain.EncodeBest = max(plain.EncodeBest, encode)
		plain.DecodeBest = max(plain.DecodeBest, decode)
	}
	b.ReportMetric(reported.EncodeBest/plain.EncodeBest, "encode-ratio")
	b.ReportMetric(reported.DecodeBest/plain.DecodeBest, "decode-ratio")
}

func bestSpeed(code func(dst, src []byte) ([]byte, error), src []byte, size int) (speed float64) {
	dst := make([]byte, 0, 2*size+4096)
	for calls, begin := 0, time.Now(); calls < 8 || time.Since(begin) < 100*time.Millisecond; calls++ {
		start := time.Now()
		_, _ = code(dst, src)
		speed = max(speed, float64(size)/1e6/time.Since(start).Seconds())
	}
	return speed
}
