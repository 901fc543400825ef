package format

import (
	"bufio"
	"encoding/json"
	"errors"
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
	out := bufio.NewWriter(w) // Flush reports any error of writing
	err := writeValue(out, d.Data(), "")
	_ = out.WriteByte('\n')
	return errors.Join(err, out.Flush())
}

// writeValue lays out records by itself, since encoding/json would hold
// them all in memory, and parse each again for every level above it.
func writeValue(out *bufio.Writer, value any, indent string) (err error) {
	const step = "  "
	inner := indent + step
	// item starts a line within an object or a list.
	written := 0
	item := func(opening string) {
		if written > 0 {
			opening = ","
		}
		written++
		_, _ = out.WriteString(opening + "\n" + inner)
	}
	closing := "]"
	switch v := value.(type) {
	case doc.Record:
		closing = "}"
		for _, f := range v {
			if err == nil && !f.Absent() {
				item("{")
				_, _ = out.WriteString(`"` + f.Name + `": `)
				err = writeValue(out, f.Value, inner)
			}
		}
	case []doc.Record:
		for _, r := range v {
			item("[")
			err = errors.Join(err, writeValue(out, r, inner))
		}
	}
	if written > 0 {
		_, _ = out.WriteString("\n" + indent + closing)
		return err
	}
	text, err := json.MarshalIndent(value, indent, step)
	_, _ = out.Write(text)
	return err
}
