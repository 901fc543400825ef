package clib

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/entrobench/entrobench/sdk"
)

// The two forms of a line of entrobench_params. Numbers have at most 15 digits,
// which the protocol's floating-point ranges hold exactly.
var (
	numberLine = regexp.MustCompile(`^([a-z][a-z0-9_-]*)=(-?\d{1,15})\s+(-?\d{1,15})\.\.(-?\d{1,15})(?:\s+(.*))?$`)
	choiceLine = regexp.MustCompile(`^([a-z][a-z0-9_-]*)=([\w.+-]+(?:\|[\w.+-]+)+)(?:\s+(.*))?$`)
)

// reservedNames are arguments that the host takes for itself.
var reservedNames = []string{"as", "role"}

func parseParams(text string) (params []sdk.Param, _ error) {
	taken := slices.Clone(reservedNames)
	for line := range strings.Lines(strings.ToValidUTF8(text, "?")) {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		p, err := parseParam(line)
		if err != nil {
			return nil, err
		}
		if slices.Contains(taken, p.Name) {
			return nil, fmt.Errorf("the name %q is taken", p.Name)
		}
		params, taken = append(params, p), append(taken, p.Name)
	}
	return params, nil
}

func parseParam(line string) (sdk.Param, error) {
	if m := choiceLine.FindStringSubmatch(line); m != nil {
		return sdk.Choice(m[1], strings.Split(m[2], "|"), m[3]), nil
	}
	m := numberLine.FindStringSubmatch(line)
	if m == nil {
		return sdk.Param{}, fmt.Errorf(`the line %q is neither like "level=3 1..9 text" nor like "mode=fast|strong text", with a name in lower case`, line)
	}
	number := func(digits string) int {
		n, _ := strconv.Atoi(digits) // the pattern has checked them
		return n
	}
	usual, low, high := number(m[2]), number(m[3]), number(m[4])
	if usual < low || usual > high {
		return sdk.Param{}, fmt.Errorf("in the line %q, the default is outside the range", line)
	}
	return sdk.Int(m[1], usual, low, high, m[5]), nil
}

// paramValues returns the argument of entrobench_open.
func paramValues(declared []sdk.Param, p sdk.Params) []int64 {
	values := make([]int64, len(declared))
	for i, param := range declared {
		if param.Choices != nil {
			values[i] = int64(slices.Index(param.Choices, p.Text(param.Name)))
		} else {
			values[i] = int64(p.Int(param.Name))
		}
	}
	return values
}
