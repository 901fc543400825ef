package show

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/entrobench/entrobench/results"
)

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

	b.expect(`$("#link-speed").value`, "100 MB/s (800 Mbit/s)")
	b.expect(`$("#options td").textContent`, "coder3")
	b.expect(`$("#options tbody").rows[0].innerText`, "coder3\t24\t10\t4\t10\t40.0%")
	b.do(chromedp.SendKeys(chromedp.CSS("#link"), kb.Home))
	b.expect(`$("#options td").textContent`, markup)
	b.do(chromedp.SendKeys(chromedp.CSS("#min-decode"), "45"))
	b.expect(`$("#options td").textContent`, "coder2")

	b.do(chromedp.EmulateViewport(375, 700), chromedp.Reload(), drawn)
	b.expect(`document.documentElement.scrollWidth <= innerWidth`, "true")
}

func TestPageOfAPickLeadsWithItsAnswer(t *testing.T) {
	r := made(4, 1, "a")
	r.Search = &results.Search{Goals: []results.Goal{{Dataset: "d", Needs: results.Needs{MinEncode: 45}}}, Tried: 4}
	b := newTab(t)
	b.open(written(t, "html", Stored(r)))
	b.expect(`$("main section:not([hidden]) h3").textContent`, "Use coder2 (encode at 45 MB/s or more)")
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
	b.expect(`page.history.map(c => c.x.names.join(" ")).join("; ")`,
		"commit0 commit1 commit2 commit3; commit0 commit2; commit0 commit2; commit1 commit3; commit1 commit3")
	b.open(written(t, "html", Several([]results.Part{parts[0], parts[2]})))
	b.expect(`$("#changes").hidden`, "false")
}

func TestPageDrawsEverySubject(t *testing.T) {
	b := newTab(t)
	all := examples(t)
	for name, want := range map[string]string{
		"run":        "coders files limit origins",
		"check":      "changes origins",
		"comparison": "changes origins",
		"curve":      "curves origins",
	} {
		b.open(written(t, "html", all[name]))
		b.expect(`[...document.querySelectorAll("section:not([hidden])")].map(s => s.id).join(" ")`, want)
	}
}

func TestPageDrawsLabelsAndShadesFiles(t *testing.T) {
	b := newTab(t)
	b.open(written(t, "html", Run(exampleRun())))
	const drawnLabels = `(() => {
		const chart = Chart.getChart($("#coders canvas"));
		const texts = [];
		chart.ctx.strokeText = (text) => texts.push(text); // only labels have a halo
		chart.draw();
		return texts.join("; ");
	})()`
	b.expect(drawnLabels, "order0 (estimate); exec:xz †; zstd:level=3; lz4")

	const shades = `[...$("#heat tbody").rows].map(row => row.cells[1].style.background.match(/0\.\d/) ?? "-")`
	b.expect(shades, "0.6,0.4,0.0,-,-")

	b.expect(`$("#cells tbody").rows[0].innerText.trim().split(/\t+/)`, "mine,alice.txt,failed,byte 7 differs: 3 < 4")
	b.do(chromedp.Click(chromedp.CSS("#cells th:nth-child(4) button")))
	const sizes = `[...$("#cells tbody").rows].map(row => row.cells[3].textContent || "-").join(" ")`
	b.expect(sizes, "7,000 9,000 15,000 48,000 56,000 88,000 - - - -")
}

func TestPageNamesNoUserOrFolder(t *testing.T) {
	html := written(t, "html", Run(made(1, 1, "a")))
	keepsNames := strings.Contains(html, "dict=…/d.bin") && strings.Contains(html, "api/users/1.json")
	if strings.Contains(html, "alice") || !keepsNames {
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
