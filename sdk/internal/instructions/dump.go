package instructions

import (
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
)

// parseDump reads callgrind's format, with a cost for each address and nothing compressed.
func parseDump(text string, names *names) (Count, error) {
	count := Count{ByFunction: map[string]int64{}}
	var object, function string
	ofCall := false
	for line := range strings.Lines(text) {
		switch {
		case strings.HasPrefix(line, "ob="):
			object = strings.TrimSpace(line[3:])
		case strings.HasPrefix(line, "fn="):
			function = strings.TrimSpace(line[3:])
		case strings.HasPrefix(line, "calls="):
			ofCall = true
		case !strings.HasPrefix(line, "0x"):
		case ofCall:
			ofCall = false // that cost is in the lines of the function called
		default:
			place, figure, _ := strings.Cut(strings.TrimSpace(line[2:]), " ")
			address, errPlace := strconv.ParseUint(place, 16, 64)
			cost, errCost := strconv.ParseUint(figure, 10, 48)
			if errPlace != nil || errCost != nil {
				return count, fmt.Errorf("valgrind wrote %q, which is no count", line)
			}
			if name := names.of(object, function, uintptr(address)); name != "" {
				count.Total += int64(cost)
				count.ByFunction[name] += int64(cost)
			}
		}
	}
	return count, nil
}

var (
	// Go's scheduler runs by the clock, so under valgrind its share would follow the machine's load.
	goRuntime = regexp.MustCompile(`^(runtime\.|internal/(runtime|chacha8rand)|gogo$|gosave|setg)`)
	// These parts of the runtime work for the coder.
	goBuiltIns = regexp.MustCompile(
		`^(internal/runtime/maps|runtime\.(mem|duff|malloc|newobject|make|growslice|map|typed|slice|string|concat|conv|cmpstring))`)
)

// names tells which function an address is in.
type names struct {
	executable string
	// counted holds each function's name, or "" if it is left out.
	counted map[string]string
}

func newNames(executable string) *names { return &names{executable, map[string]string{}} }

// of returns "" for a function that is not counted. Go's own code is named by its
// address, since valgrind loses track of the function when Go switches stacks.
func (n *names) of(object, function string, address uintptr) string {
	if own := runtime.FuncForPC(address); own != nil && (object == n.executable || object == "???") {
		function = runtime.FuncForPC(own.Entry()).Name() // own may be inlined
	} else if strings.HasPrefix(function, "0x") {
		function = filepath.Base(object) + " (no symbols)"
	}
	name, known := n.counted[function]
	if !known {
		if !goRuntime.MatchString(function) || goBuiltIns.MatchString(function) {
			name = strings.TrimSuffix(function, ".abi0")
		}
		n.counted[function] = name
	}
	return name
}
