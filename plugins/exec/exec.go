// Package exec wraps a command-line compressor. No shell is involved, and the
// tool never sees the name of a user's file.
package exec

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/spec"
)

// Exec starts the tool for each call.
var Exec = sdk.Encoder{
	Name: "exec",
	Doc:  "any command-line compressor",
	Params: []sdk.Param{
		sdk.Required(sdk.Text("encode", "", "the command; it uses standard input and output unless it has {in} or {out}")),
		sdk.Required(sdk.Text("decode", "", "the command that undoes it")),
		sdk.Text("suffix", "", "for the encoded file's name, if the tool needs one, such as .7z"),
		sdk.Text("version-from", "", "a command that prints the tool's version, for the results"),
		{Name: spec.Others, Type: spec.Text, Doc: "any other NAME=VALUE fills {NAME}, and can be swept"},
	},
	Spawns: true,
	New: func(p sdk.Params) (sdk.Codec, error) {
		if strings.ContainsAny(p.Text("suffix"), `/\`) {
			return nil, errors.New("suffix holds a slash")
		}
		if err := checkPlaceholders(p); err != nil {
			return nil, err
		}
		plain, packed := "data", "packed"+p.Text("suffix")
		encode, err := parse(p, "encode", plain, packed)
		if err != nil {
			return nil, err
		}
		decode, err := parse(p, "decode", packed, plain)
		return &codec{encode, decode, p.Text("version-from")}, err
	},
}

type codec struct {
	encode, decode *command
	versionFrom    string
}

func (c *codec) Encode(dst, src []byte) ([]byte, error) { return c.encode.run(dst, src) }
func (c *codec) Decode(dst, src []byte) ([]byte, error) { return c.decode.run(dst, src) }
func (c *codec) Files() []string                        { return slices.Concat(c.encode.files, c.decode.files) }

// Archivers store a file's name and time, so both are fixed.
var fixedTime = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// Meter implements sdk.Metered.
func (c *codec) Meter() (stop func() *int64) {
	m := &meter{}
	c.encode.meter, c.decode.meter = m, m
	return func() *int64 {
		c.encode.meter, c.decode.meter = nil, nil
		return m.peak
	}
}

// A meter holds the most memory that a tool has taken, if that is known.
type meter struct {
	peak *int64
}

func (c *command) run(dst, src []byte) (_ []byte, err error) {
	cmd, out, log := exec.Command(c.files[0], c.args[1:]...), bytes.NewBuffer(dst), &tail{}
	cmd.Args[0], cmd.Stderr, cmd.Stdout = c.args[0], log, out
	if c.in != "" || c.out != "" {
		if cmd.Dir, err = os.MkdirTemp("", "exec"); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(cmd.Dir)) }()
	}
	if path := filepath.Join(cmd.Dir, c.in); c.in == "" {
		cmd.Stdin = bytes.NewReader(src)
	} else if err := errors.Join(os.WriteFile(path, src, 0o600), os.Chtimes(path, fixedTime, fixedTime)); err != nil {
		return nil, err
	}
	if c.out != "" {
		cmd.Stdout = log
	}
	run := cmd.Run
	if c.meter != nil {
		run = func() error { return c.meter.run(cmd) }
	}
	if err := run(); err != nil {
		return nil, fmt.Errorf("%s: %w: %s", c.args[0], err, log)
	}
	if c.out == "" {
		return out.Bytes(), nil
	}
	written, err := os.ReadFile(filepath.Join(cmd.Dir, c.out))
	if err != nil {
		return nil, fmt.Errorf("%s did not write {out}; if it adds an ending to the name, give that as suffix=", c.args[0])
	}
	return append(dst, written...), nil
}

// A tail keeps the end of a tool's messages.
type tail struct{ text []byte }

func (t *tail) Write(p []byte) (int, error) {
	const kept = 200
	t.text = append(t.text[max(0, len(t.text)-kept):], p[max(0, len(p)-kept):]...)
	return len(p), nil
}

func (t *tail) String() string {
	return strings.Join(strings.Fields(strings.ToValidUTF8(string(t.text), "")), " ")
}
