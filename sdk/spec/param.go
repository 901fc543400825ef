package spec

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/dustin/go-humanize"
)

// A Type says which values a parameter takes.
type Type string

// The parameter types.
const (
	Int   Type = "int"
	Float Type = "float"
	Size  Type = "size" // bytes, such as 1MB or 64KiB
	Bool  Type = "bool"
	Text  Type = "text"
	File  Type = "file" // a path, whose checksum goes into the results
	List  Type = "list" // [a;b] as one value, where other types would sweep
)

// Others is the name of a parameter that stands for all undeclared ones.
const Others = "*"

// A Param declares one parameter.
type Param struct {
	Name     string
	Doc      string
	Type     Type
	Default  string
	Required bool
	Min, Max float64  // the range of an Int, Float or Size
	Choices  []string // if not empty, the only values of a Text
}

// Range describes the values allowed.
func (p Param) Range() string {
	switch {
	case p.Type == Int:
		return fmt.Sprintf("%.0f..%.0f", p.Min, p.Max)
	case p.Type == Float:
		return fmt.Sprintf("%g to %g", p.Min, p.Max)
	case p.Type == Size:
		return humanize.Bytes(uint64(p.Min)) + " to " + humanize.Bytes(uint64(p.Max))
	case len(p.Choices) > 0:
		return strings.Join(p.Choices, ", ")
	}
	return string(p.Type)
}

// normalize checks a value and returns its one standard spelling.
func (p Param) normalize(value string) (string, error) {
	switch p.Type {
	case Int:
		n, err := strconv.ParseInt(value, 10, 64)
		return strconv.FormatInt(n, 10), p.checkNumber(value, float64(n), err == nil, "a whole number")
	case Float:
		x, err := strconv.ParseFloat(value, 64)
		return strconv.FormatFloat(x, 'g', -1, 64), p.checkNumber(value, x, err == nil, "a number")
	case Size:
		// ParseBytes drops commas, and so would read 1,5MB as 15MB.
		n, err := humanize.ParseBytes(value)
		return formatSize(n), p.checkNumber(value, float64(n), err == nil && !strings.Contains(value, ","), "a size such as 1MB")
	case Bool:
		b, err := strconv.ParseBool(value)
		if err != nil {
			return "", fmt.Errorf("%s=%s is neither true nor false", p.Name, value)
		}
		return strconv.FormatBool(b), nil
	}
	if len(p.Choices) == 0 {
		return value, nil
	}
	if i := slices.IndexFunc(p.Choices, func(c string) bool { return strings.EqualFold(c, value) }); i >= 0 {
		return p.Choices[i], nil
	}
	return "", Unknown(p.Name, value, p.Choices)
}

func (p Param) checkNumber(value string, x float64, parsed bool, want string) error {
	switch {
	case !parsed:
		return fmt.Errorf("%s=%s is not %s", p.Name, value, want)
	case x >= p.Min && x <= p.Max:
		return nil
	}
	return fmt.Errorf("%s=%s is out of range (%s)", p.Name, value, p.Range())
}

// formatSize is exact, unlike humanize.Bytes, because it names results.
func formatSize(n uint64) string {
	for _, unit := range []string{"GB", "GiB", "MB", "MiB", "KB", "KiB"} {
		if scale, _ := humanize.ParseBytes("1" + unit); n > 0 && n%scale == 0 {
			return strconv.FormatUint(n/scale, 10) + unit
		}
	}
	return strconv.FormatUint(n, 10)
}

// Unknown is the error for a name that is not among the valid ones. It
// suggests the nearest.
func Unknown(what, name string, valid []string) error {
	if len(valid) == 0 {
		return fmt.Errorf("unknown %s %q: there are none", what, name)
	}
	distance := func(to string) int { return levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(to)) }
	nearest := slices.MinFunc(valid, func(a, b string) int { return distance(a) - distance(b) })
	return fmt.Errorf("unknown %s %q; did you mean %q?", what, name, nearest)
}
