package format

import (
	_ "embed"
	"html/template"
	"io"
	"slices"

	"github.com/entrobench/entrobench/results/show/internal/doc"
)

var htmlFormat = Format{
	Name:      "html",
	Suits:     hasPage,
	Write:     writeHTML,
	recognize: startsWith(`<!doctype html>\n(?:<.*\n)*<title>` + mark + `</title>`),
}

var (
	//go:embed web/page.html
	pageHTML string
	//go:embed web/page.css
	pageCSS template.CSS
	//go:embed web/tables.js
	tablesJS template.JS
	//go:embed web/charts.js
	chartsJS template.JS
	//go:embed web/choice.js
	choiceJS template.JS
	//go:embed web/cells.js
	cellsJS template.JS
	//go:embed web/page.js
	pageJS template.JS
	//go:embed web/chart.js/chart.umd.min.js
	libraryJS template.JS
)

// pageData is what the scripts read.
type pageData struct {
	*doc.Page
	Palette []string `json:"palette"`
}

func writeHTML(w io.Writer, d doc.Document) error {
	t, err := template.New("").Parse(pageHTML)
	if err != nil {
		return err
	}
	page := d.Page()
	for _, c := range allCharts(page) {
		if len(chartLabels(c)) > 0 {
			c.Layout = newPageLayout(c)
		}
	}
	return t.Execute(w, map[string]any{
		"Style":   pageCSS,
		"Scripts": []template.JS{libraryJS, tablesJS, chartsJS, choiceJS, cellsJS, pageJS},
		"Page":    pageData{page, palette},
	})
}

func allCharts(p *doc.Page) []*doc.Chart {
	charts := slices.Concat(p.Changes.Charts, p.History, p.Curves.Charts)
	for _, v := range p.Views {
		charts = append(charts, v.Tradeoff...)
		charts = append(charts, v.Limit.Charts...)
	}
	return charts
}
