package results

// Results are committed and posted, and the home folder's path holds the user's
// name. So a run has ~ in its place. Labels and file names pair the cells of two
// runs, which is why a run that is read gets the same treatment as one that is
// about to be measured.

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A home holds the ways in which the path of the home folder can be spelled.
type home []string

func currentHome() home {
	dir, err := os.UserHomeDir()
	dir = filepath.Clean(dir)
	// Containers often have / for a home, which names nobody.
	if err != nil || !filepath.IsAbs(dir) || dir == filepath.Dir(dir) {
		return nil
	}
	paths := []string{dir}
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		paths = append(paths, target)
	}
	var h home
	for _, path := range paths {
		quoted := strings.ReplaceAll(path, `\`, `\\`) // as JSON and %q have it
		h = append(h, path, filepath.ToSlash(path), quoted)
	}
	slices.Sort(h)
	slices.Reverse(h) // a path goes before one that it starts with
	return slices.Compact(h)
}

var (
	// beforePath matches text after which a slash starts a path: no name of a
	// folder, but perhaps a flag such as -o, a way up to the root, or an escaped newline.
	beforePath = regexp.MustCompile(`(?:^|[^\pL\pN._~-]|(?:^|[\s"'=])-[A-Za-z]|\.\.|\\[nt])$`)
	// afterFolder matches text that does not go on with a folder's name.
	afterFolder = regexp.MustCompile(`^(?:$|[^\pL\pN._-]|\.+(?:$|\s))`)
	// wayUp matches the start of ../../home/name.
	wayUp = regexp.MustCompile(`(?:\.\.[/\\])*\.\.$`)
)

func (h home) hide(text string) string {
	for _, path := range h {
		var done string
		for {
			before, after, found := strings.Cut(text, path)
			if !found {
				break
			}
			done += before
			if beforePath.MatchString(done) && afterFolder.MatchString(after) {
				done = wayUp.ReplaceAllString(done, "") + "~"
			} else {
				done += path
			}
			text = after
		}
		text = done + text
	}
	return text
}

func (h home) hideAll(texts ...*string) {
	for _, text := range texts {
		*text = h.hide(*text)
	}
}

// hideInMap returns a copy, with the home folder hidden in keys and values.
func (h home) hideInMap(texts map[string]string) map[string]string {
	if texts == nil {
		return nil
	}
	hidden := make(map[string]string, len(texts))
	for key, value := range texts {
		hidden[h.hide(key)] = h.hide(value)
	}
	return hidden
}

// hideInNames keeps different names apart: one that would become another stays as it is.
func (h home) hideInNames(names []*string) {
	owners := map[string]string{}
	for _, name := range names {
		owners[*name] = *name
	}
	for _, name := range names {
		hidden := h.hide(*name)
		if owner, taken := owners[hidden]; !taken || owner == *name {
			owners[hidden] = *name
			*name = hidden
		}
	}
}

// WithoutHome returns the text with ~ for the path of the home folder.
func WithoutHome(text string) string { return currentHome().hide(text) }

// NameWithoutHome returns the name of the file at path. A name that reaches up
// to the home folder, because a folder above that was measured, starts with ~.
func NameWithoutHome(name, path string) string {
	dir, err := os.UserHomeDir()
	if err != nil {
		return name
	}
	below, err := filepath.Rel(dir, path)
	if err != nil || !filepath.IsLocal(below) {
		return name
	}
	below = "/" + filepath.ToSlash(below)
	if strings.HasSuffix("/"+name, "/"+filepath.Base(dir)+below) {
		return "~" + below
	}
	return name
}

// HideHome puts ~ for the home folder in all of the run's texts. It changes the
// plugins and files that the cells point to.
func (r *Run) HideHome() {
	h := currentHome()
	h.hideInHeader(&r.Header)
	var labels, fileNames []*string
	for _, p := range r.Plugins() {
		labels = append(labels, &p.Label)
		h.hideAll(&p.Spec, &p.Name, &p.Version, &p.Implementation, &p.Tool)
		p.Params = h.hideInMap(p.Params)
		p.Build.Libraries = h.hideInMap(p.Build.Libraries)
	}
	for _, c := range r.Cells {
		fileNames = append(fileNames, &c.File.Name)
		h.hideAll(&c.File.Dataset, &c.File.PrefixOf, &c.File.Compressed)
		if c.File.Truth != nil {
			h.hideAll(&c.File.Truth.Source)
		}
		h.hideInCell(c)
	}
	if r.Shard != nil {
		plan := r.Shard.Plan
		for i := range plan.Plugins {
			labels = append(labels, &plan.Plugins[i].Label)
			h.hideAll(&plan.Plugins[i].Spec)
		}
		for i := range plan.Files {
			fileNames = append(fileNames, &plan.Files[i].Name)
		}
	}
	h.hideInNames(labels)
	h.hideInNames(fileNames)
}

// HideHome puts ~ for the home folder in what the plugin said of the cell.
func (c *Cell) HideHome() { currentHome().hideInCell(c) }

func (h home) hideInHeader(header *Header) {
	for i := range header.Command {
		h.hideAll(&header.Command[i])
	}
	for i := range header.Variables {
		h.hideAll(&header.Variables[i])
	}
	if header.Gate != nil {
		h.hideAll(&header.Gate.Base)
		for i := range header.Gate.Overrides {
			h.hideAll(&header.Gate.Overrides[i].Plugin, &header.Gate.Overrides[i].File)
		}
		for i := range header.Gate.TradeOffs {
			h.hideAll(&header.Gate.TradeOffs[i].Plugin, &header.Gate.TradeOffs[i].File)
		}
	}
	if search := header.Search; search != nil {
		for i := range search.Goals {
			h.hideAll(&search.Goals[i].Dataset)
		}
		h.hideAll(&search.SavedIn)
		search.Typed = h.hideInMap(search.Typed)
		if search.Strong != nil {
			search.Strong.Finalists = hideInKeys(h, search.Strong.Finalists)
		}
		for _, texts := range [][]string{search.Untried, search.Caveats} {
			for i := range texts {
				h.hideAll(&texts[i])
			}
		}
	}
	header.Datasets = hideInKeys(h, header.Datasets)
}

func hideInKeys[V any](h home, values map[string]V) map[string]V {
	values = maps.Clone(values)
	for key, value := range maps.Clone(values) {
		delete(values, key)
		values[h.hide(key)] = value
	}
	return values
}

func (h home) hideInCell(c *Cell) {
	h.hideAll(&c.Error)
	if c.Cross != nil {
		h.hideAll(&c.Cross.Error)
	}
	if c.Counts != nil {
		h.hideAll(&c.Counts.Error)
	}
	for i := range c.Notes {
		h.hideAll(&c.Notes[i])
	}
	if c.Details != nil {
		c.Details = []byte(h.hide(string(c.Details)))
	}
}
