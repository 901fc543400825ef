package generate

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"syscall"
	"testing"
	"time"

	"github.com/entrobench/entrobench/sdk/spec"
)

func sample(t *testing.T, text string) Sample {
	t.Helper()
	s, err := spec.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	samples, err := Parse(s)
	if err != nil {
		t.Fatal(err)
	}
	return samples[0]
}

func generate(t *testing.T, text string) ([]byte, Truth) {
	t.Helper()
	var data bytes.Buffer
	truth, err := sample(t, text).Write(&data)
	if err != nil {
		t.Fatal(err)
	}
	return data.Bytes(), truth
}

// Stored results rely on these bytes: a change here is a new generator.
func TestBytesNeverChange(t *testing.T) {
	for text, want := range map[string]string{
		"bernoulli:size=10KB":             "79505454f6f33e98",
		"memoryless:size=10KB":            "a29e3b1144ebe999",
		"markov:order=2,size=10KB,seed=7": "8506789a80588a19",
		"zipf:s=1.1,size=10KB":            "850abe3929728c83",
	} {
		data, _ := generate(t, text)
		if got := fmt.Sprintf("%.8x", sha256.Sum256(data)); got != want {
			t.Errorf("%s: %s", text, got)
		}
	}
}

func TestKnownRates(t *testing.T) {
	for text, want := range map[string]float64{"bernoulli:p=0.1": 8 * 0.4690, "bernoulli:p=0": 0, "memoryless:p=[4;2;1;1]": 1.75} {
		if _, truth := generate(t, text+",size=1"); math.Abs(truth.Rates["byte"]-want) > 1e-3 {
			t.Errorf("%s: %v", text, truth.Rates)
		}
	}
}

func TestSampleCostApproachesRate(t *testing.T) {
	for _, name := range []string{"bernoulli:p=0.3", "memoryless:alphabet=200", "markov:order=3", "zipf:words=500"} {
		data, truth := generate(t, name+",size=1MB")
		if ratio := truth.Bits / 1e6 / truth.Rates["byte"]; len(data) != 1e6 || math.Abs(ratio-1) > 0.01 {
			t.Errorf("%s: %d bytes cost %v times the rate", name, len(data), ratio)
		}
		if prefix, _ := generate(t, name+",size=999"); !bytes.HasPrefix(data, prefix) {
			t.Errorf("%s: a smaller size is no prefix", name)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestFullDiskStopsEveryGenerator(t *testing.T) {
	for _, g := range All {
		terabyte := sample(t, g.Name+":size=1000GB")
		done := make(chan error, 1)
		go func() {
			_, err := terabyte.Write(fullDisk{})
			done <- err
		}()
		select {
		case err := <-done:
			if !errors.Is(err, syscall.ENOSPC) {
				t.Errorf("%s: got %v, want the write's error", g.Name, err)
			}
		case <-time.After(10 * time.Second):
			t.Fatalf("%s goes on after a failed write", g.Name)
		}
	}
}
