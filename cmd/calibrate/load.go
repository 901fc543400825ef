package main

import (
	"context"
	"crypto/sha256"
	"math/rand/v2"
	"runtime"
	"sync"
	"time"
)

// startLoad keeps a worker for each core busy half of the time, in bursts of 20
// to 300 ms that either compute or stream through 128 MB.
func startLoad() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	burst := func() time.Duration { return 20*time.Millisecond + rand.N(280*time.Millisecond) }
	var workers sync.WaitGroup
	for range runtime.NumCPU() {
		workers.Go(func() {
			const piece = 1 << 20
			memory := make([]byte, 128*piece)
			for ctx.Err() == nil {
				streams := rand.N(2) == 0
				for i, end := 0, time.Now().Add(burst()); time.Now().Before(end); i = (i + piece) % len(memory) {
					if streams {
						copy(memory[i:i+piece], memory[(i+len(memory)/2)%len(memory):])
					} else {
						memory[0] = sha256.Sum256(memory[:4096])[0]
					}
				}
				select {
				case <-ctx.Done():
				case <-time.After(burst()):
				}
			}
		})
	}
	return func() { cancel(); workers.Wait() }
}
