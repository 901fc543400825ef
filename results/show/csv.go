package show

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"github.com/jszwec/csvutil"
)

// A tabular subject has a slice of flat structs.
type tabular interface {
	rows() any
}

// writeCSV has the names and figures of the JSON output.
func writeCSV(w io.Writer, s tabular) error {
	out := csv.NewWriter(w)
	e := csvutil.NewEncoder(out)
	e.Tag = "json"
	e.WithMarshalers(csvutil.NewMarshalers(
		csvutil.MarshalFunc(func(text string) ([]byte, error) { return []byte(inert(text)), nil }),
		csvutil.MarshalFunc(func(texts []string) ([]byte, error) { return []byte(inert(strings.Join(texts, "; "))), nil }),
		csvutil.MarshalFunc(func(x float64) ([]byte, error) { return strconv.AppendFloat(nil, x, 'f', -1, 64), nil }),
		csvutil.MarshalFunc(func(values map[string]float64) ([]byte, error) {
			if len(values) == 0 {
				return nil, nil
			}
			return json.Marshal(values)
		}),
	))
	if err := e.Encode(s.rows()); err != nil {
		return err
	}
	out.Flush()
	return out.Error()
}

// inert keeps a spreadsheet from reading text as a formula.
func inert(text string) string {
	if start := strings.TrimLeft(text, " \n"); start != "" && strings.ContainsRune("=+-@\t\r", rune(start[0])) {
		return "'" + text
	}
	return text
}
