package exec

import (
	"context"
	"os/exec"
	"path/filepath"
	"regexp"
	"time"

	"github.com/mattn/go-shellwords"
)

var versionNumber = regexp.MustCompile(`\d+(\.\d+)+`)

// Implementation implements sdk.Versioned. A tool is asked for its version only
// if the spec says how, since an unknown program may do anything with --version.
func (c *codec) Implementation() string {
	tool := "the program " + filepath.Base(c.encode.args[0])
	args, err := shellwords.Parse(c.versionFrom)
	if err == nil && len(args) == 0 {
		return tool
	}
	var version []byte
	if err == nil {
		ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
		defer cancel()
		// Some tools tell their version only in a usage message, and then fail.
		printed, _ := exec.CommandContext(ctx, args[0], args[1:]...).CombinedOutput()
		version = versionNumber.Find(printed)
	}
	if version == nil {
		return tool + " (version-from printed no version)"
	}
	return tool + " " + string(version)
}
