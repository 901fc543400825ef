package format

import (
	"encoding/json"
	"io"

	"github.com/entrobench/entrobench/results/show/internal/doc"
)

var jsonFormat = Format{
	Name:      "json",
	Suits:     func(d doc.Document) bool { return d.Data != nil },
	Write:     writeJSON,
	recognize: startsWith(`\{\n  "schema": \d+,\n  "(?:run|cells|passed|entries|header)": `),
}

func writeJSON(w io.Writer, d doc.Document) error {
	e := json.NewEncoder(w)
	e.SetIndent("", "  ")
	return e.Encode(d.Data())
}
