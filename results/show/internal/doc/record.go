package doc

import (
	"encoding/json"
	"fmt"
	"reflect"
)

// A Record is an object in JSON and a row in CSV. Unlike a struct, it can take
// its fields from a table, and unlike a map, it keeps their order.
type Record []Field

// A Field is a named value. A nil pointer is a figure that does not exist.
type Field struct {
	Name     string
	Value    any
	Optional bool
}

// Add appends a field that is always written.
func (r *Record) Add(name string, value any) {
	*r = append(*r, Field{Name: name, Value: value})
}

// AddOptional appends a field that is absent if its value is zero, nil or empty.
func (r *Record) AddOptional(name string, value any) {
	*r = append(*r, Field{Name: name, Value: value, Optional: true})
}

// Absent reports whether the field is optional and has nothing to say.
func (f Field) Absent() bool {
	if !f.Optional {
		return false
	}
	v := reflect.ValueOf(f.Value)
	if v.Kind() == reflect.Slice || v.Kind() == reflect.Map {
		return v.Len() == 0
	}
	return !v.IsValid() || v.IsZero()
}

// MarshalJSON gives an object of the fields that are not absent.
func (r Record) MarshalJSON() ([]byte, error) {
	object := []byte("{")
	for _, f := range r {
		if f.Absent() {
			continue
		}
		value, err := json.Marshal(f.Value)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
		if len(object) > 1 {
			object = append(object, ',')
		}
		object = fmt.Appendf(object, "%q:%s", f.Name, value)
	}
	return append(object, '}'), nil
}
