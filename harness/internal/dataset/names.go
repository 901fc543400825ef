package dataset

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// nameUniquely gives each file its name and each folder its dataset. Results
// are paired by file name, so a name follows from the arguments and the file's
// own path, and never from what else a folder holds.
func nameUniquely(files []*File) error {
	var listed, found []*File
	for _, f := range files {
		if f.InFolder {
			found = append(found, f)
		} else {
			listed = append(listed, f)
		}
	}
	nameListed(listed)
	nameFound(found, listed)

	used := map[string]bool{}
	for _, f := range files {
		if used[f.Name] {
			return fmt.Errorf("two inputs are named %q", f.Name)
		}
		used[f.Name] = true
	}
	return nil
}

// nameListed names the files that the arguments themselves settle: loose files,
// corpora, samples and standard input. The first to ask for a name keeps it.
func nameListed(files []*File) {
	taken := nameSet{}
	for _, f := range files {
		if len(f.folders) == 0 { // it has no other name to take
			taken[f.Name] = true
		}
	}
	for _, f := range files {
		if len(f.folders) > 0 {
			f.Name = taken.claim(f.Name, f.folders)
		}
	}
}

// nameFound names the files that were found in folders. Those of the first
// folder go by their path within it, and the others have their folder's name in front.
func nameFound(files, listed []*File) {
	listedNames, listedDatasets := nameSet{}, nameSet{}
	for _, f := range listed {
		listedNames[f.Name] = true
		listedDatasets[f.Dataset] = true
	}
	folders, prefixes := nameFolders(files)
	for _, f := range files {
		folder := folders[folderKey(f)]
		f.Dataset = folder.name
		if listedDatasets[folder.name] {
			f.Dataset += "/" // or the folder would be ranked with those files
		}
		f.Name = folder.prefix + f.Name
		// A subfolder may be named like a later folder, which could come to hold the same path.
		shadows := func(prefix string) bool {
			return len(prefix) > len(folder.prefix) && strings.HasPrefix(f.Name, prefix)
		}
		if listedNames[f.Name] || slices.ContainsFunc(prefixes, shadows) {
			f.Name = "./" + f.Name
		}
	}
}

type folderName struct {
	name   string
	prefix string // of its files' names
}

func nameFolders(files []*File) (byKey map[string]folderName, prefixes []string) {
	byKey = map[string]folderName{}
	taken := nameSet{}
	for _, f := range files {
		key := folderKey(f)
		if _, named := byKey[key]; named {
			continue
		}
		last := len(f.folders) - 1
		folder := folderName{name: taken.claim(cmp.Or(f.folders[last], "/"), f.folders[:last])}
		if len(byKey) > 0 {
			folder.prefix = folder.name + "/"
			prefixes = append(prefixes, folder.prefix)
		}
		byKey[key] = folder
	}
	return byKey, prefixes
}

func folderKey(f *File) string { return strings.Join(f.folders, "/") }

type nameSet map[string]bool

// claim puts as many of the folders above before a name as it takes to find a free one.
func (taken nameSet) claim(name string, above []string) string {
	for _, folder := range slices.Backward(above) {
		if !taken[name] {
			break
		}
		name = folder + "/" + name
	}
	taken[name] = true
	return name
}

// splitPath has ~ for a folder named like the user's home, since names are shared.
func splitPath(path string) []string {
	folders := strings.Split(textName(strings.TrimSuffix(filepath.ToSlash(path), "/")), "/")
	home, _ := os.UserHomeDir()
	if i := slices.Index(folders, filepath.Base(home)); i >= 0 {
		folders[i] = "~"
	}
	return folders
}

// textName spells out bytes that are not UTF-8, which JSON would merge.
func textName(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	quoted := strconv.Quote(name)
	return quoted[1 : len(quoted)-1]
}
