package process

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/entrobench/entrobench/sdk/wire"
)

// These find the parts of the reports that Go's runtime prints as it dies.
var (
	panicLine    = regexp.MustCompile(`(?m)(?:panic|fatal error): .*$`)
	goFrame      = regexp.MustCompile(`(?m)^(\S.*)\n\t(.+\.go:\d+)`)
	signalReport = regexp.MustCompile(`(?m)^(SIG[A-Z]+: .*)\nPC=\S+ m=\d+ sigcode=\d+(?: addr=0x([0-9a-f]+))?`)
)

// rustPanic matches the place and the message, which a backtrace may follow.
var rustPanic = regexp.MustCompile(`(?m)^thread .* panicked at (.*)\n(.*)`)

// goCrash returns the first line of a Go panic and where it happened, or "".
func goCrash(printed []byte) string {
	at := panicLine.FindIndex(printed)
	if at == nil {
		return ""
	}
	message := shorten(printed[at[0]:at[1]])
	for _, frame := range goFrame.FindAllSubmatch(printed[at[1]:], -1) {
		if !bytes.HasPrefix(frame[1], []byte("runtime.")) && !bytes.HasPrefix(frame[1], []byte("panic(")) {
			return message + " (at " + path.Base(string(frame[2])) + ")"
		}
	}
	return message
}

// signalCrash describes a crash outside Go, as in a C library, or returns "".
func signalCrash(printed []byte) string {
	at := signalReport.FindSubmatchIndex(printed)
	if at == nil {
		return ""
	}
	before, report := printed[:at[0]], signalReport.FindSubmatch(printed)
	message := "crashed with " + string(report[1])
	if address, err := strconv.ParseUint(string(report[2]), 16, 64); err == nil {
		if place := guardAt(before, address); place != "" {
			return message + ", on reading or writing " + place
		}
		message += fmt.Sprintf(" at address %#x", address)
	}
	if panicked := rustPanic.FindSubmatch(before); panicked != nil {
		return "panicked at " + shorten(panicked[1]) + " " + shorten(panicked[2])
	}
	// A failed assertion is printed before the signal.
	if words := lastWords(before); words != "" {
		message += ", last printing: " + words
	}
	return message
}

// A guardPage is one that a plugin told of in a wire.GuardLine.
type guardPage struct {
	start, size uint64
	place       string
}

func parseGuardLine(line []byte) (g guardPage, ok bool) {
	_, err := fmt.Sscanf(string(line)+"\n", strings.Replace(wire.GuardLine, "%#x", "%v", 1), &g.start, &g.size, &g.place)
	return g, err == nil
}

// guardAt says where an address lies, by the latest guard page that holds it.
func guardAt(printed []byte, address uint64) string {
	for _, line := range slices.Backward(bytes.Split(printed, []byte("\n"))) {
		if g, ok := parseGuardLine(line); ok && address-g.start < g.size {
			return g.place
		}
	}
	return ""
}

// lastWords returns the last few lines as one.
func lastWords(printed []byte) string {
	var lines []string
	for line := range bytes.Lines(printed) {
		line = bytes.TrimSpace(line)
		if _, isGuard := parseGuardLine(line); !isGuard && len(line) > 0 {
			lines = append(lines, shorten(line))
		}
	}
	return strings.Join(lines[max(0, len(lines)-3):], " | ")
}
