package dataset

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/dustin/go-humanize/english"
)

// excludes reports whether a pattern matches the last parts of a path, and counts that.
func (r *Resolver) excludes(path string) (excluded bool) {
	path = strings.TrimPrefix(filepath.ToSlash(path), "/")
	for _, pattern := range r.Suite.Exclude {
		ending := strings.Trim(strings.TrimPrefix(pattern, "./"), "/")
		if doublestar.MatchUnvalidated("**/"+ending, path) {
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
