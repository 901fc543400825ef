package configs

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/go-viper/mapstructure/v2"
	"github.com/spf13/viper"
)

// decode fills the struct that into points to. viper's own conversions would
// read 2.9 as 2, and a timeout of 30 as nanoseconds.
func decode(v *viper.Viper, into any) error {
	err := v.Unmarshal(into, func(c *mapstructure.DecoderConfig) {
		c.TagName, c.WeaklyTypedInput, c.DecodeHook = "key", false, convert
		c.ZeroFields = true // or a shorter list would keep the end of the one it replaces
	})
	if e, ok := errors.AsType[*mapstructure.DecodeError](err); ok {
		return fmt.Errorf("%s: %w", e.Name(), e.Unwrap())
	}
	return err
}

// convert reads every scalar from its text, so that files, variables and flags
// obey the same rules.
func convert(from, to reflect.Type, value any) (any, error) {
	switch {
	case to == reflect.TypeFor[[]Size]() || to == reflect.TypeFor[[]int]():
		return splitNumbers(value, to.Elem())
	case to.Kind() == reflect.Slice && from.Kind() != reflect.Slice && from.Kind() != reflect.Map:
		return []any{value}, nil
	case to.Kind() == reflect.Slice || to.Kind() == reflect.Struct || to.Kind() == reflect.Pointer:
		return value, nil
	case from.Kind() == reflect.Map:
		return nil, errors.New(`expected one value, found a table; write a spec as one text, such as "zstd:level=3"`)
	case from.Kind() == reflect.Slice:
		return nil, errors.New("expected one value, found a list")
	}
	text := fmt.Sprint(value)
	if x, ok := value.(float64); ok {
		text = strconv.FormatFloat(x, 'f', -1, 64)
	}
	if to.Kind() == reflect.String {
		return text, nil
	}
	parser := parsers[to]
	parsed, err := parser.parse(strings.TrimSpace(text))
	if err != nil {
		return nil, fmt.Errorf("%q is not %s", text, parser.want)
	}
	return parsed, nil
}

// commaInNumber matches 4,096 and 1,5MB, which would pass for two sizes.
var commaInNumber = regexp.MustCompile(`^[1-9]\d?,\d|,0\d`)

// splitNumbers takes a list, and text with commas in place of one or of its items.
func splitNumbers(value any, of reflect.Type) (any, error) {
	var items []any
	err := mapstructure.WeakDecode(value, &items)
	numbers := []any{}
	for _, item := range items {
		text, isText := item.(string)
		if !isText {
			numbers = append(numbers, item)
			continue
		}
		if of == reflect.TypeFor[Size]() && commaInNumber.MatchString(text) {
			return nil, fmt.Errorf("%q could be one size or several; write a size as 4096 or 1.5MB, and a list as 16B,32B", text)
		}
		for part := range strings.SplitSeq(text, ",") {
			numbers = append(numbers, part)
		}
	}
	return numbers, err
}

var parsers = map[reflect.Type]struct {
	want  string
	parse func(string) (any, error)
}{
	reflect.TypeFor[int]():           {"a whole number", func(s string) (any, error) { return strconv.Atoi(s) }},
	reflect.TypeFor[bool]():          {"true or false", func(s string) (any, error) { return strconv.ParseBool(s) }},
	reflect.TypeFor[time.Duration](): {"a duration with a unit, such as 30s", func(s string) (any, error) { return time.ParseDuration(s) }},
	reflect.TypeFor[Size]():          {"a size such as 4096, 1MB or 64KiB", parseSize},
	reflect.TypeFor[Percent]():       {"a percentage such as 3%", parsePercent},
}

// parsePercent needs the sign, since 0.5 could mean a half or half a percent.
func parsePercent(text string) (any, error) {
	number, marked := strings.CutSuffix(text, "%")
	x, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if !(x >= 0 && x <= 1e6) || !marked && x != 0 {
		return nil, strconv.ErrSyntax
	}
	return Percent(x / 100), err
}

func parseSize(text string) (any, error) {
	// ParseBytes drops commas, and so would read 1,5MB as 15MB; it also rounds 2.9 down.
	n, err := humanize.ParseBytes(text)
	if x, plain := strconv.ParseFloat(text, 64); strings.Contains(text, ",") || n > 1<<53 || plain == nil && x != math.Trunc(x) {
		return nil, strconv.ErrSyntax
	}
	return Size(n), err
}
