package spec

import (
	"fmt"
	"strconv"

	"github.com/dustin/go-humanize"
)

// Values holds a checked value for every declared parameter. Its methods panic
// on a name that was not declared with that type, which is the caller's bug.
type Values map[string]string

// Defaults returns the values of a spec that gives no arguments.
func Defaults(params []Param) Values {
	v := Values{}
	for _, p := range params {
		if p.Name != Others {
			v[p.Name] = p.Default
		}
	}
	return v
}

// Text returns a Text or File parameter; "" if it was not given and has no default.
func (v Values) Text(name string) string {
	text, ok := v[name]
	if !ok {
		panic(fmt.Sprintf("parameter %q is not declared", name))
	}
	return text
}

// Int returns an Int parameter.
func (v Values) Int(name string) int { return must(strconv.Atoi(v.Text(name))) }

// Float returns a Float parameter.
func (v Values) Float(name string) float64 { return must(strconv.ParseFloat(v.Text(name), 64)) }

// Size returns a Size parameter in bytes.
func (v Values) Size(name string) int64 { return int64(must(humanize.ParseBytes(v.Text(name)))) }

// Bool returns a Bool parameter.
func (v Values) Bool(name string) bool { return must(strconv.ParseBool(v.Text(name))) }

// List returns the items of a List parameter.
func (v Values) List(name string) []string {
	if v.Text(name) == "" {
		return nil
	}
	items, _, err := cutList(v.Text(name))
	return must(items, err)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Sprintf("parameter read as the wrong type: %v", err))
	}
	return value
}
