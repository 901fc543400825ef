package dl

import (
	"debug/elf"
	"errors"
	"fmt"
	"runtime"
	"strings"
)

// ErrUnsupported is the error of Open in a build that loads no libraries.
var ErrUnsupported = errors.New("this build of entrobench cannot load C libraries. That takes macOS, or Linux with glibc, " +
	"where a release needs entrobench-glibc in the same folder")

var architectures = map[elf.Machine]string{elf.EM_X86_64: "amd64", elf.EM_AARCH64: "arm64"}

// explain names a wrong architecture, which glibc reports as a missing file.
func explain(path string, cause error) error {
	file, err := elf.Open(path)
	if err != nil {
		return cause
	}
	defer func() { _ = file.Close() }()
	built, known := architectures[file.Machine]
	if !known {
		built = strings.ToLower(strings.TrimPrefix(file.Machine.String(), "EM_"))
	}
	if built == runtime.GOARCH {
		return cause
	}
	return fmt.Errorf("%s has the wrong architecture: it is built for %s, and entrobench for %s", path, built, runtime.GOARCH)
}
