package dataset

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/dustin/go-humanize/english"
)

// excludes reports whether a pattern matches the last parts of a name, or all of the absolute path, and counts that.
func (r *Resolver) excludes(name, absolute string) (excluded bool) {
	for _, pattern := range r.Suite.Exclude {
		whole, path := "**/"+strings.TrimPrefix(pattern, "./"), strings.TrimPrefix(name, "/")
		if filepath.IsAbs(pattern) {
			whole, path = filepath.ToSlash(pattern), absolute
		}
		if doublestar.MatchUnvalidated(strings.TrimSuffix(whole, "/"), filepath.ToSlash(path)) {
			r.excluded[pattern]++
			excluded = true
		}
	}
	return excluded
}

// noteExcluded says what each pattern did, since a mistyped one would pass unseen.
func (r *Resolver) noteExcluded(filesLeft int) error {
	for _, pattern := range r.Suite.Exclude {
		if count := r.excluded[pattern]; count == 0 {
			r.Note(fmt.Sprintf("--exclude %s matches nothing", pattern))
		} else {
			r.Note(fmt.Sprintf("--exclude %s leaves out %s", pattern, english.Plural(count, "file or folder", "files or folders")))
		}
	}
	if filesLeft == 0 {
		return errors.New("--exclude leaves no data")
	}
	return nil
}
