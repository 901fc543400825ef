package sdk

import (
	"strconv"

	"github.com/entrobench/entrobench/sdk/spec"
)

// A Param declares a parameter. The host checks users' values against it.
type Param = spec.Param

// Params holds the checked value of every declared parameter.
type Params = spec.Values

// Int declares a whole number from lo to hi. Users can sweep it: level=1..9.
func Int(name string, def, lo, hi int, doc string) Param {
	return Param{Name: name, Doc: doc, Type: spec.Int, Default: strconv.Itoa(def), Min: float64(lo), Max: float64(hi)}
}

// Float declares a real number from lo to hi.
func Float(name string, def, lo, hi float64, doc string) Param {
	return Param{Name: name, Doc: doc, Type: spec.Float, Default: strconv.FormatFloat(def, 'g', -1, 64), Min: lo, Max: hi}
}

// Size declares a number of bytes from lo to hi, written like 1MB or 64KiB.
func Size(name, def string, lo, hi int64, doc string) Param {
	return Param{Name: name, Doc: doc, Type: spec.Size, Default: def, Min: float64(lo), Max: float64(hi)}
}

// Bool declares a switch.
func Bool(name string, def bool, doc string) Param {
	return Param{Name: name, Doc: doc, Type: spec.Bool, Default: strconv.FormatBool(def)}
}

// Choice declares one of several words. The first is the default.
func Choice(name string, choices []string, doc string) Param {
	return Param{Name: name, Doc: doc, Type: spec.Text, Default: choices[0], Choices: choices}
}

// Text declares free text.
func Text(name, def, doc string) Param {
	return Param{Name: name, Doc: doc, Type: spec.Text, Default: def}
}

// File declares a path, read with Params.Text. Results record its checksum.
func File(name, doc string) Param {
	return Param{Name: name, Doc: doc, Type: spec.File}
}

// List declares a list, written [a;b]. def has that form or is empty.
func List(name, def, doc string) Param {
	return Param{Name: name, Doc: doc, Type: spec.List, Default: def}
}

// Required makes users give p.
func Required(p Param) Param {
	p.Required = true
	return p
}
