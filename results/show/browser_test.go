package show

import (
	"context"
	"fmt"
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

	"github.com/entrobench/entrobench/harness/testenv"
)

// A tab fails its test on any request but that for the page, and on any error in the console.
type tab struct {
	testing.TB
	ctx context.Context
}

func newTab(t testing.TB) tab {
	if testing.Short() {
		t.Skip("starts Chromium")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Program(t, "chromium")),
		chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"),
		chromedp.WindowSize(1280, 900),
	)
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
