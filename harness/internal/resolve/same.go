package resolve

import (
	"bytes"
	"context"
	"debug/elf"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/entrobench/entrobench/harness/internal/gitref"
)

// sameBehaviour reports whether two plugins are the very same code, with the same settings.
func sameBehaviour(ctx context.Context, a, b *Plugin) bool {
	if a.Name != b.Name || a.Estimator != b.Estimator || !maps.Equal(a.Params, b.Params) {
		return false
	}
	if a.exe == b.exe && a.workDir == b.workDir {
		return a.SameCode(b.Plugin)
	}
	// A script or a tool may read any file of its own side.
	if a.Spawns || !gitref.IsBinary(a.exe.path) {
		return false
	}
	// So may a program that starts in a copy of its own, or a library that can open files.
	isProgram := !a.exe.builtIn && !libraryName.MatchString(a.exe.path)
	if a.workDir != b.workDir && (isProgram || a.opensFiles()) {
		return false
	}
	if a.SameCode(b.Plugin) || slices.EqualFunc(a.code(), b.code(), sameMachineCode) {
		return true
	}
	compiled := a.exe.source.compiled(ctx)
	return compiled != "" && compiled == b.exe.source.compiled(ctx) && maps.Equal(a.Files, b.Files)
}

var opening = regexp.MustCompile(`^_*(dlm?open|f?open|openat|popen|system)(64)?(_2)?$`)

// opensFiles reports whether a library of the plugin calls a function that opens a file.
func (p *Plugin) opensFiles() bool {
	return slices.ContainsFunc(p.Paths(), func(path string) bool {
		f, err := elf.Open(path)
		if err != nil {
			return libraryName.MatchString(path) // nothing is known of another kind of library
		}
		defer func() { _ = f.Close() }()
		imports, _ := f.ImportedSymbols() // one without a table imports nothing
		return slices.ContainsFunc(imports, func(s elf.ImportedSymbol) bool { return opening.MatchString(s.Name) })
	})
}

// code returns the paths of the executable and of the files that it depends on, in order of name.
func (p *Plugin) code() []string {
	byName := func(a, b string) int { return strings.Compare(filepath.Base(a), filepath.Base(b)) }
	return append([]string{p.exe.path}, slices.SortedFunc(maps.Keys(p.inputs), byName)...)
}

// sameMachineCode compares what two ELF files load into memory. Their debug
// data, and so their build IDs, differ if they were built in two folders.
func sameMachineCode(a, b string) bool {
	if a == b {
		return true
	}
	first, second := loadedSections(a), loadedSections(b)
	return first != nil && maps.EqualFunc(first, second, bytes.Equal)
}

// loadedSections returns nil if the file cannot be read as ELF.
func loadedSections(path string) map[elf.SectionHeader][]byte {
	f, err := elf.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = f.Close() }()
	var sections map[elf.SectionHeader][]byte
	for _, s := range f.Sections {
		if s.Flags&elf.SHF_ALLOC == 0 || s.Type == elf.SHT_NOTE {
			continue
		}
		var data []byte
		if s.Type != elf.SHT_NOBITS {
			if data, err = s.Data(); err != nil {
				return nil
			}
		}
		if sections == nil {
			sections = map[elf.SectionHeader][]byte{}
		}
		sections[s.SectionHeader] = data
	}
	return sections
}

// Compilers returns the names that C and Rust compilers have left in the plugin's code.
func (p *Plugin) Compilers() (names []string) {
	for _, path := range p.code() {
		if path == p.exe.path && p.exe.builtIn {
			continue // the host's own C code is no part of any coder
		}
		f, err := elf.Open(path)
		if err != nil {
			continue
		}
		if comment := f.Section(".comment"); comment != nil {
			text, _ := comment.Data() // one that cannot be read names nothing
			names = append(names, strings.FieldsFunc(string(text), func(c rune) bool { return c == 0 })...)
		}
		_ = f.Close()
	}
	slices.Sort(names)
	return slices.Compact(names)
}
