package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/jedib0t/go-pretty/v6/text"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show"
)

// logInterval is how often progress is printed where there is no terminal.
const logInterval = 15 * time.Second

// barSteps is the resolution of the bar.
const barSteps = 1000

// progress draws a bar on a terminal, and otherwise prints a line now and then.
// It draws only when called, so that it can take no more than the harness allows from a timed call.
type progress struct {
	out      *os.File
	terminal bool

	mu          sync.Mutex
	bar         *progressbar.ProgressBar
	done, total int
	failures    int
	logged      time.Time
	// status is what is being worked on, and left the time to go, or "".
	status, left string
}

// stderrProgress is the one bar of this process. Whatever else prints clears it first.
var stderrProgress = sync.OnceValue(func() *progress { return newProgress(os.Stderr) })

func newProgress(out *os.File) *progress {
	p := &progress{out: out, terminal: term.IsTerminal(int(out.Fd())), logged: time.Now()}
	p.Expect(1)
	return p
}

func (p *progress) newBar(total int64, options ...progressbar.Option) *progressbar.ProgressBar {
	return progressbar.NewOptions64(total, append(options,
		progressbar.OptionSetWriter(p.out), progressbar.OptionSetVisibility(p.terminal), progressbar.OptionSetWidth(16),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(),
		progressbar.OptionSetSpinnerChangeInterval(0), // or a bar of unknown length draws from a goroutine
	)...)
}

func (p *progress) Expect(total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done, p.total, p.left = 0, total, ""
	p.bar = p.newBar(barSteps, progressbar.OptionShowDescriptionAtLineEnd(), progressbar.OptionSetPredictTime(false))
}

func (p *progress) Done(c *results.Cell) {
	const mostReported = 20
	if c.Status == results.Failed {
		p.failures++ // cells come one at a time
		if p.failures <= mostReported {
			p.printf("%s failed on %s: %s", c.Plugin.Label, c.File.Name, c.Error)
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done++
}

func (p *progress) Status(status string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.status = show.Printable(status)
	p.bar.Describe(p.left + text.Snip(p.status, 36, "…"))
	if p.left == "" {
		p.log("")
	}
}

func (p *progress) Advance(share float64, left time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.left = fmt.Sprintf("about %s left; ", roughly(left))
	p.bar.Describe(p.left + text.Snip(p.status, 36, "…"))
	_ = p.bar.Set(min(int(share*barSteps), barSteps-1)) // a broken stderr must not end the run
	p.log(fmt.Sprintf("%d%%, %d/%d cells done, %s", int(100*share), p.done, p.total, p.left))
}

func (p *progress) log(figures string) {
	if !p.terminal && time.Since(p.logged) > logInterval {
		p.logged = time.Now()
		_, _ = fmt.Fprintf(p.out, "%snow %s\n", figures, p.status)
	}
}

// roughly keeps as many digits as a guess deserves.
func roughly(d time.Duration) string {
	switch {
	case d < 100*time.Second:
		return fmt.Sprintf("%.0f s", max(d.Seconds(), 1))
	case d < 100*time.Minute:
		return fmt.Sprintf("%.0f min", d.Minutes())
	}
	return fmt.Sprintf("%.1f h", d.Hours())
}

func (p *progress) Note(text string) { p.printf("%s", text) }

func (p *progress) Download(name string, size int64) io.WriteCloser {
	p.printf("downloading %s", name)
	return p.newBar(size, progressbar.OptionShowBytes(true), progressbar.OptionShowCount())
}

// printf prints a line above the bar.
func (p *progress) printf(format string, args ...any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.clearLocked()
	_, _ = fmt.Fprintln(p.out, show.Printable(fmt.Sprintf(format, args...)))
}

func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.clearLocked()
}

// clearLocked needs mu, since the bar's Clear takes no lock of its own.
func (p *progress) clearLocked() {
	if p.terminal {
		_ = p.bar.Clear()
	}
}
