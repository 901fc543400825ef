package configs

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/viper"

	"github.com/entrobench/entrobench/sdk/spec"
)

// A keyChecker sees a file's keys before viper folds their case, splits them at
// dots and drops the empty ones.
type keyChecker struct {
	target reflect.Type
}

type checkedDecoder struct {
	viper.Decoder
	keyChecker
	format string
}

func (k keyChecker) Decoder(format string) (viper.Decoder, error) {
	d, err := viper.NewCodecRegistry().Decoder(format)
	return checkedDecoder{d, k, format}, err
}

func (d checkedDecoder) Decode(text []byte, into map[string]any) error {
	if err := d.Decoder.Decode(text, into); err != nil {
		return err
	}
	if err := checkNothingDropped(text, d.format); err != nil {
		return err
	}
	return checkKeys(into, d.target)
}

// checkKeys also gives each key its standard spelling: Size_Only is size-only.
func checkKeys(value any, t reflect.Type) error {
	if list, ok := value.([]any); ok && t.Kind() == reflect.Slice {
		for _, item := range list {
			if err := checkKeys(item, t.Elem()); err != nil {
				return err
			}
		}
	}
	if _, mixed := value.(map[any]any); mixed && t.Kind() == reflect.Struct {
		return errors.New("a table has a key that is not text")
	}
	table, ok := value.(map[string]any)
	if !ok || t.Kind() != reflect.Struct {
		return nil // decoding reports a wrong type
	}
	for key := range table {
		// Within braces, YAML ends a value at a comma, and the rest of a password becomes a key.
		if strings.Contains(key, "@") {
			return errors.New("a key looks like part of an address; write each address in quotes, after its key")
		}
	}
	known, written := fields(t), map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		name := strings.ReplaceAll(strings.ToLower(key), "_", "-")
		if known[name] == nil {
			return spec.Unknown("key", key, slices.Sorted(maps.Keys(known)))
		}
		if first, twice := written[name]; twice {
			return fmt.Errorf("%q and %q are the same key", first, key)
		}
		written[name] = key
	}
	for name, key := range written {
		item := table[key]
		delete(table, key)
		table[name] = item
		if err := checkKeys(item, known[name]); err != nil {
			return err
		}
	}
	return nil
}

func fields(t reflect.Type) map[string]reflect.Type {
	byKey := map[string]reflect.Type{}
	for f := range t.Fields() {
		if key := f.Tag.Get("key"); key != "-" {
			byKey[key] = f.Type
		}
	}
	return byKey
}

// overridable returns the keys that a flag or a variable can set.
func overridable() map[string]reflect.Type {
	all := fields(reflect.TypeFor[Suite]())
	delete(all, "datasets")
	delete(all, "rules")
	return all
}
