package show

import (
	"bytes"
	"context"
	"encoding/xml"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/entrobench/entrobench/harness/testenv"
	"github.com/entrobench/entrobench/results"
)

const markup, formula = "</script><b>x", "=1+1"

// made returns a run in which each coder is twice as fast as the last, and larger.
func made(coders, files int, machine string) *results.Run {
	r := &results.Run{Header: results.Header{
		Machine: &results.Machine{CPU: machine}, Threads: 1,
		Command: []string{"entrobench", "run", "/home/alice/my data/logs", "-p", "x:dict=/scratch/alice/d.bin", `C:\Users\alice\f`, "-o/scratch/alice/r", "api/users/1.json"},
	}}
	build := &results.Build{SHA256: "0123456789"}
	for p := range coders {
		plugin := &results.Plugin{Label: append([]string{markup, formula}, fmt.Sprint("coder", p))[min(p, 2)], Build: build}
		for f := range files {
			file := &results.File{Name: append([]string{markup, formula}, fmt.Sprint("file", f))[min(f, 2)], Dataset: "d", Bytes: 1e6, Symbols: 1e6, Kind: "byte"}
			nanos := 1e8 / float64(1+p*p)
			samples := []results.Sample{results.NewSample(1, map[results.Unit]float64{results.MeanTime: nanos, results.BestTime: nanos})}
			r.Cells = append(r.Cells, &results.Cell{
				Plugin: plugin, File: file, Machine: r.Machine, Status: results.OK, Kind: results.Coded,
				EncodedBytes: int64(100_000*(p+1) + f), Encode: samples, Decode: samples,
			})
		}
	}
	return r
}

func written(t testing.TB, format string, s Subject) string {
	t.Helper()
	var text bytes.Buffer
	if err := Write(&text, format, s); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// A tab fails its test on any request but that for the page, and on any error in the console.
type tab struct {
	testing.TB
	ctx context.Context
}

func newTab(t testing.TB) tab {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testenv.Program(t, "chromium")), chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"), chromedp.WindowSize(1280, 900))
	browser, closeBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(browser)
	var mu sync.Mutex
	var problems []string
	err := chromedp.Listen(ctx, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch e := event.(type) {
		case *network.EventRequestWillBeSent:
			if !strings.HasSuffix(e.Request.URL, "/report.html") && !strings.HasPrefix(e.Request.URL, "data:") {
				problems = append(problems, "request for "+e.Request.URL)
			}
		case *runtime.EventExceptionThrown:
			problems = append(problems, e.ExceptionDetails.Exception.Description)
		case *runtime.EventConsoleAPICalled:
			problems = append(problems, fmt.Sprint("console.", e.Type))
		case *log.EventEntryAdded:
			problems = append(problems, e.Entry.Text)
		}
	})
	t.Cleanup(func() {
		closeTab()
		closeBrowser()
		mu.Lock()
		defer mu.Unlock()
		if len(problems) > 0 {
			t.Error(problems)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return tab{t, ctx}
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, time.Minute)
	defer cancel()
	if err := chromedp.Do(ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

var drawn = chromedp.Poll[chromedp.Void](`Object.keys(Chart.instances).length > 0`)

func (b tab) open(html string) {
	path := filepath.Join(b.TempDir(), "report.html")
	if err := os.WriteFile(path, []byte(html), 0o644); err != nil {
		b.Fatal(err)
	}
	b.do(chromedp.Navigate("file://"+filepath.ToSlash(path)), drawn)
}

func (b tab) expect(expression, want string) {
	b.Helper()
	if got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")")); got != want {
		b.Errorf("%s is %q, want %q: %v", expression, got, want, err)
	}
}

func TestPageWorksFromDisk(t *testing.T) {
	b := newTab(t)
	b.open(written(t, "html", Run(made(4, 3, "a"))))
	b.expect(`document.querySelectorAll("b").length`, "0")
	b.expect(`$("#cells td").textContent`, markup)

	b.do(chromedp.SendKeys(chromedp.CSS("#filter"), "file2 coder"))
	b.expect(`$("#cells h3").textContent + " " + $("#heat tbody").rows.length`, "2 of 12 cells 2")

	const bytesButton, firstSize = "#cells th:nth-child(4) button", `$("#cells td:nth-child(4)").textContent`
	b.do(chromedp.Click(chromedp.CSS(bytesButton)))
	b.expect(firstSize, "300,002")
	b.do(chromedp.KeyEvent("\r")) // the button keeps the focus
	b.expect(firstSize, "400,002")

	b.expect(`$("#options td").textContent`, "coder3")
	b.do(chromedp.SendKeys(chromedp.CSS("#link"), kb.Home))
	b.expect(`$("#options td").textContent`, markup)
	b.do(chromedp.SendKeys(chromedp.CSS("#min-decode"), "45"))
	b.expect(`$("#options td").textContent`, "coder2")

	b.do(chromedp.EmulateViewport(375, 700), chromedp.Reload(), drawn)
	b.expect(`document.documentElement.scrollWidth <= innerWidth`, "true")
}

func TestHistoryKeepsMachinesApart(t *testing.T) {
	var parts []results.Part
	for i, machine := range []string{"a", "b", "a", "b"} {
		r := made(3, 2, machine)
		r.Commit = &results.Commit{ID: fmt.Sprint("commit", 3-i), Time: time.Unix(int64(-i), 0)}
		parts = append(parts, results.Part{Name: fmt.Sprint(i), Run: r})
	}
	b := newTab(t)
	b.open(written(t, "html", Several(parts)))
	b.expect(`page.history.map(c => c.x.names.join(" ")).join("; ")`, "commit0 commit1 commit2 commit3; commit0 commit2; commit0 commit2; commit1 commit3; commit1 commit3")
	b.open(written(t, "html", Several([]results.Part{parts[0], parts[2]})))
	b.expect(`$("#changes").hidden`, "false")
}

func TestSpeedsOfDifferentMachinesAreMarked(t *testing.T) {
	r := made(3, 1, "a")
	r.Cells[1].Machine = &results.Machine{CPU: "b"}
	s, _ := WithNeeds(Run(r), results.Needs{MinDecode: 1})
	if text := written(t, "table", s); !strings.Contains(text, "MB/s*") || strings.Contains(text, " E D") || !strings.Contains(text, "no timed coder") {
		t.Error(text)
	}
}

func TestTerminalAnswersAsThePageDoes(t *testing.T) {
	for want, needs := range map[string]results.Needs{"coder3": {Link: 100}, markup: {Link: 0.1}, "coder2": {MinDecode: 45}} {
		if s, _ := WithNeeds(Run(made(4, 3, "a")), needs); !strings.Contains(written(t, "table", s), ": use "+want) {
			t.Errorf("%+v:\n%s", needs, written(t, "table", s))
		}
	}
}

func TestNamesStayText(t *testing.T) {
	s := Run(made(3, 3, "a"))
	for format, want := range map[string]string{"markdown": "| &lt;/script&gt;&lt;b&gt;x |", "csv": "\n'=1+1,", "svg": "&lt;/script&gt;&lt;b&gt;x"} {
		if text := written(t, format, s); !strings.Contains(text, want) || format != "csv" && strings.Contains(text, "<b>") {
			t.Errorf("%s:\n%s", format, text)
		}
	}
	if err := xml.Unmarshal([]byte(written(t, "svg", s)), new(any)); err != nil {
		t.Error(err)
	}
	if _, err := png.Decode(strings.NewReader(written(t, "png", s))); err != nil {
		t.Error(err)
	}
}

func TestPageNamesNoUserOrFolder(t *testing.T) {
	if html := written(t, "html", Run(made(1, 1, "a"))); strings.Contains(html, "alice") || !strings.Contains(html, "dict=…/d.bin") || !strings.Contains(html, "api/users/1.json") {
		_, origins, _ := strings.Cut(html, `"origins":`)
		t.Errorf("%.400s", origins)
	}
}

func BenchmarkTenThousandCells(b *testing.B) {
	r := made(50, 200, "a")
	b.Run("write", func(b *testing.B) {
		for b.Loop() {
			written(b, "html", Run(r))
		}
	})
	b.Run("open", func(b *testing.B) {
		browser, html := newTab(b), written(b, "html", Run(r))
		for b.Loop() {
			browser.open(html)
		}
	})
}
