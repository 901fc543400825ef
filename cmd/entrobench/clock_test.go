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

	"github.com/entrobench/entrobench/plugins/zstd"
	"github.com/entrobench/entrobench/sdk/spec"
	"github.com/entrobench/entrobench/sdk/testenv"
)

// BenchmarkAgainstPlainLoop divides the best speed that entrobench reports by
// that of the same call in a plain loop.
func BenchmarkAgainstPlainLoop(b *testing.B) {
	text := bytes.Repeat(testenv.Corpus(b, "silesia/dickens"), 3)
	for _, size := range []int{4e3, 1e6, 30e6} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			data, path := text[:size], filepath.Join(b.TempDir(), "data")
			codec, err := zstd.Zstd.New(spec.Defaults(zstd.Zstd.Params))
			if err != nil || os.WriteFile(path, data, 0o644) != nil {
				b.Fatal("no set-up:", err)
			}
			stream, _ := codec.Encode(nil, data)
			var reported, plain cell
			for b.Loop() {
				cmd := exec.Command(binary, "run", path, "-p", "zstd", "--format", "json", "-o", filepath.Join(b.TempDir(), "r"))
				out, _ := cmd.Output()
				var doc struct{ Cells []cell }
				if err := json.Unmarshal(out, &doc); err != nil {
					b.Fatal(err)
				}
				reported.EncodeBest = max(reported.EncodeBest, doc.Cells[0].EncodeBest)
				reported.DecodeBest = max(reported.DecodeBest, doc.Cells[0].DecodeBest)
				plain.EncodeBest = max(plain.EncodeBest, bestSpeed(codec.Encode, data, size))
				plain.DecodeBest = max(plain.DecodeBest, bestSpeed(codec.Decode, stream, size))
			}
			b.ReportMetric(reported.EncodeBest/plain.EncodeBest, "encode-ratio")
			b.ReportMetric(reported.DecodeBest/plain.DecodeBest, "decode-ratio")
		})
	}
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
