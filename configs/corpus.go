package configs

import (
	_ "embed"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
)

// A Corpus is a set of files that are pinned by checksum. Archives get
// repacked, so the archive itself is not pinned.
type Corpus struct {
	Name string `key:"name"`
	Doc  string `key:"doc"`
	// URL is the address or path of an archive, a folder or a single file.
	URL string `key:"url"`
	// Fallback is a second source, for when URL fails or serves the wrong files.
	Fallback string       `key:"fallback"`
	Files    []CorpusFile `key:"files"`
}

// A CorpusFile is found by its base name, at any depth.
type CorpusFile struct {
	Name string `key:"name"`
	// Size, if given, is exact. It bounds what an archive may unpack to.
	Size Size `key:"size"`
	// One checksum is enough. Some corpora publish only the weaker kinds.
	SHA256 string `key:"sha256"`
	SHA1   string `key:"sha1"`
	MD5    string `key:"md5"`
}

//go:embed catalog.yaml
var catalogText []byte

// Catalog returns the standard corpora.
var Catalog = sync.OnceValue(func() []Corpus {
	var s Suite
	if err := parse(catalogText, ".yaml", &s); err != nil {
		panic(err)
	}
	return s.Datasets
})

// Bytes is the corpus's size.
func (c *Corpus) Bytes() (n int64) {
	for _, f := range c.Files {
		n += int64(f.Size)
	}
	return n
}

var (
	corpusName = regexp.MustCompile(`^[\pL\pN][\pL\pN_.-]*$`)
	hexDigits  = regexp.MustCompile(`^[0-9a-f]*$`)
)

func (c *Corpus) validate() error {
	switch {
	case !corpusName.MatchString(c.Name):
		return errors.New("needs a name of letters, digits, '_', '.' and '-'")
	case len(c.Files) == 0:
		return errors.New("lists no files")
	case c.URL == "" && c.Fallback != "":
		return errors.New("has a fallback but no url")
	}
	if err := errors.Join(checkSource("url", c.URL), checkSource("fallback", c.Fallback)); err != nil {
		return err
	}
	seen := map[string]bool{}
	for i := range c.Files {
		f := &c.Files[i]
		if err := f.validate(); err != nil {
			return fmt.Errorf("file %q: %w", f.Name, err)
		}
		if seen[f.Name] {
			return fmt.Errorf("lists %q twice", f.Name)
		}
		seen[f.Name] = true
	}
	return nil
}

func (f *CorpusFile) validate() error {
	if !filepath.IsLocal(f.Name) || f.Name == "." || strings.ContainsAny(f.Name, `/\`) {
		return errors.New("needs a name without folders")
	}
	if f.SHA256+f.SHA1+f.MD5 == "" {
		return errors.New("needs a sha256")
	}
	for digits, sum := range map[int]*string{64: &f.SHA256, 40: &f.SHA1, 32: &f.MD5} {
		*sum = strings.ToLower(*sum)
		if *sum != "" && (len(*sum) != digits || !hexDigits.MatchString(*sum)) {
			return fmt.Errorf("checksum %q is not %d hexadecimal digits", *sum, digits)
		}
	}
	return nil
}
