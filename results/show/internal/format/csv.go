package format

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"

	"github.com/entrobench/entrobench/results/show/internal/doc"
)

var csvFormat = Format{
	Name:  "csv",
	Suits: func(d doc.Document) bool { return d.Rows != nil },
	Write: writeCSV,
	// CSV has no place for a mark, so a report is known by its first columns.
	recognize: startsWith(
		`(?:run,)?plugin,spec,file,dataset,`,                      // one run or several
		`plugin,file,symbol_kind,block,(lines,threads,)?outcome,`, // a comparison
		`verdict,plugin,file,metric,`,                             // a check
		`plugin,file,x_name,y_name,`,                              // a curve
		`kind,name,doc,param_name,`,                               // a listing
	),
}

func writeCSV(w io.Writer, d doc.Document) error {
	records := d.Rows()
	if len(records) == 0 {
		return nil
	}
	var header []string
	for _, f := range records[0] {
		header = append(header, f.Name)
	}
	lines := [][]string{header}
	for _, record := range records {
		var line []string
		for _, f := range record {
			text, err := csvText(f)
			if err != nil {
				return fmt.Errorf("%s: %w", f.Name, err)
			}
			line = append(line, text)
		}
		lines = append(lines, line)
	}
	return csv.NewWriter(w).WriteAll(lines)
}

func csvText(f doc.Field) (string, error) {
	v := reflect.Indirect(reflect.ValueOf(f.Value))
	switch {
	case v.Kind() == reflect.Float64:
		return strconv.FormatFloat(v.Float(), 'f', -1, 64), nil
	case !v.IsValid() || f.Absent():
		return "", nil
	case v.Kind() == reflect.String:
		return inert(v.String()), nil
	}
	if texts, isList := f.Value.([]string); isList {
		return inert(strings.Join(texts, "; ")), nil
	}
	text, err := json.Marshal(f.Value)
	return string(text), err
}

// inert keeps a spreadsheet from reading text as a formula.
func inert(text string) string {
	start := strings.TrimLeft(text, " \n")
	if start != "" && strings.ContainsRune("=+-@\t\r", rune(start[0])) {
		return "'" + text
	}
	return text
}
