package exec

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"

	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/spec"
)

// A command is one direction of a tool, with its placeholders filled.
type command struct {
	args []string
	// in and out name files in the tool's working folder, or are "" for a pipe.
	in, out string
	// files holds the program, and then the files among its arguments.
	files []string
	// meter is set while memory is being measured.
	meter *meter
}

// declared lists the parameters that fill no placeholder.
var declared = []string{"encode", "decode", "suffix", "version-from"}

var placeholder = regexp.MustCompile(`\{([A-Za-z][\w-]*)\}`)

// checkPlaceholders refuses a mistyped name on either side, which would sweep nothing.
func checkPlaceholders(p sdk.Params) error {
	given := slices.DeleteFunc(slices.Sorted(maps.Keys(p)), func(key string) bool { return slices.Contains(declared, key) })
	var used []string
	for _, match := range placeholder.FindAllStringSubmatch(p.Text("encode")+" "+p.Text("decode"), -1) {
		name, known := strings.ToLower(match[1]), append([]string{"in", "out"}, given...)
		if used = append(used, name); !slices.Contains(known, name) {
			return spec.Unknown("placeholder", name, known)
		}
	}
	for _, key := range given {
		if !slices.Contains(used, key) {
			return fmt.Errorf("neither command has {%s}", key)
		}
	}
	return nil
}

// parse splits a command before it fills the placeholders, so that a value stays one argument.
func parse(p sdk.Params, key, in, out string) (*command, error) {
	parser := shellwords.NewParser()
	args, err := parser.Parse(p.Text(key))
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", key, err)
	case parser.Position >= 0:
		return nil, fmt.Errorf("%s: there is no shell, so no pipes or redirection; use {in} and {out}, or a script", key)
	case len(args) == 0:
		return nil, fmt.Errorf("%s is empty", key)
	}
	c := &command{}
	for _, arg := range args {
		c.args = append(c.args, placeholder.ReplaceAllStringFunc(arg, func(match string) string {
			switch name := strings.ToLower(strings.Trim(match, "{}")); name {
			case "in":
				c.in = in
				return in
			case "out":
				c.out = out
				return out
			default:
				return p.Text(name)
			}
		}))
	}
	program, err := exec.LookPath(c.args[0])
	if err != nil {
		return nil, sdk.Skip("%s is not installed", c.args[0])
	}
	for i, arg := range append([]string{program}, c.args[1:]...) {
		// A bare word, such as the a of "7z a", is no path even if there is such a file.
		if info, err := os.Stat(arg); err != nil || !info.Mode().IsRegular() || i > 0 && (!strings.ContainsAny(arg, `./\`) || arg == in || arg == out) {
			continue
		}
		path, err := filepath.Abs(arg)
		if err != nil {
			return nil, err
		}
		if c.files = append(c.files, path); i > 0 {
			c.args[i] = path // the tool may run in another folder
		}
	}
	return c, nil
}
