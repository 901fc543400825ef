package dataset

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness/internal/generate"
	"github.com/entrobench/entrobench/sdk/spec"
	"github.com/entrobench/entrobench/sdk/symbols"
)

// The datasets of files that belong to no folder or corpus.
const (
	looseFiles = "files"
	generated  = "generated"
)

// A Resolver finds the files that a suite names.
type Resolver struct {
	Suite   *configs.Suite
	Store   *Store
	Scratch string
	Stdin   io.Reader
	// Note tells the user of data that is left out.
	Note func(text string)
	// Deadline, if set, ends the listing of folders and the unpacking of files. Hurried then says what was left out.
	Deadline time.Time
	Hurried  []string

	// excluded counts what each pattern has left out.
	excluded map[string]int
}

// late reports whether the deadline has passed, and then notes what that costs.
func (r *Resolver) late(cost string) bool {
	if r.Deadline.IsZero() || time.Now().Before(r.Deadline) {
		return false
	}
	if !slices.Contains(r.Hurried, cost) {
		r.Hurried = append(r.Hurried, cost)
	}
	return true
}

// A source gives the files of one argument.
type source func(ctx context.Context) ([]*File, error)

// Resolve checks all arguments before it fetches or generates anything.
func (r *Resolver) Resolve(ctx context.Context) ([]*File, error) {
	if err := r.layout().Check(); err != nil {
		return nil, err
	}
	r.excluded = map[string]int{}
	var sources []source
	parsed := map[string]bool{}
	for _, arg := range r.Suite.Data {
		if arg == "/dev/stdin" {
			arg = "-" // the path cannot be opened if standard input is a socket
		}
		if parsed[arg] {
			continue
		}
		parsed[arg] = true
		s, err := r.parse(arg)
		if err != nil {
			return nil, err
		}
		sources = append(sources, s)
	}
	var files []*File
	for _, s := range sources {
		found, err := s(ctx)
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	if err := r.noteExcluded(len(files)); err != nil {
		return nil, err
	}
	files = withoutRepeats(files)
	return files, nameUniquely(files)
}

func (r *Resolver) layout() symbols.Layout {
	return symbols.Layout{Columns: r.Suite.Column, Precision: r.Suite.Precision, Decimal: r.Suite.Decimal}
}

// BySymbols returns each file once for each of the suite's kinds of symbol.
func (r *Resolver) BySymbols(files []*File) (all []*File) {
	for _, kind := range r.Suite.Symbols {
		for _, f := range files {
			all = append(all, f.as(kind, r.layout()))
		}
	}
	return all
}

func (r *Resolver) parse(arg string) (source, error) {
	if arg == "-" {
		return r.stdin, nil
	}
	if text, ok := strings.CutPrefix(arg, "gen:"); ok {
		return r.generator(text)
	}
	name, explicit := strings.CutPrefix(arg, "corpus:")
	corpus, member, corpusErr := FindCorpus(r.Suite, name)
	path := configs.Resolve(r.Suite.DataDir, arg)
	info, pathErr := os.Stat(path)
	switch {
	case explicit || corpusErr == nil && pathErr != nil:
		return func(ctx context.Context) ([]*File, error) { return r.corpus(ctx, corpus, member) }, corpusErr
	case corpusErr == nil:
		return nil, fmt.Errorf("%q is both a path and a corpus; write ./%[1]s or corpus:%[1]s", arg)
	case pathErr != nil && configs.IsAddress(arg):
		return nil, errors.New("DATA cannot be a URL; download the file, or list it under datasets in a suite")
	case errors.Is(pathErr, fs.ErrNotExist) && (corpus != nil || !strings.ContainsAny(arg, `/\.`)):
		return nil, fmt.Errorf("no file %q, and %w", arg, corpusErr)
	case pathErr != nil:
		return nil, pathErr
	}
	path, err := filepath.Abs(path)
	return func(ctx context.Context) ([]*File, error) { return r.local(ctx, path, info) }, err
}

// FindCorpus reads "name" or "name/file". It returns the corpus even if it lacks the file.
func FindCorpus(suite *configs.Suite, text string) (_ *configs.Corpus, files []configs.CorpusFile, _ error) {
	name, member, _ := strings.Cut(text, "/")
	var names []string
	for _, c := range suite.Corpora() {
		names = append(names, c.Name)
		if c.Name != name {
			continue
		}
		if member == "" {
			return &c, c.Files, nil
		}
		var members []string
		for _, f := range c.Files {
			members = append(members, f.Name)
			if f.Name == member {
				return &c, []configs.CorpusFile{f}, nil
			}
		}
		return &c, nil, spec.Unknown("file of "+name, member, members)
	}
	return nil, nil, spec.Unknown("corpus", name, names)
}

func (r *Resolver) corpus(ctx context.Context, c *configs.Corpus, members []configs.CorpusFile) ([]*File, error) {
	members = slices.DeleteFunc(slices.Clone(members), func(m configs.CorpusFile) bool { return r.excludes(c.Name+"/"+m.Name, "") })
	dir, err := r.Store.Fetch(ctx, c, members)
	if err != nil {
		return nil, err
	}
	dataset := c.Name
	if dataset == looseFiles || dataset == generated {
		dataset = "corpus:" + dataset // or it would be ranked with those
	}
	files := make([]*File, len(members))
	for i, m := range members {
		if files[i], err = newFile(filepath.Join(dir, m.Name), m.Name); err != nil {
			return nil, err
		}
		files[i].Dataset, files[i].folders = dataset, []string{"corpus:", c.Name}
	}
	return files, nil
}

func (r *Resolver) generator(text string) (source, error) {
	s, err := spec.Parse(text)
	if err != nil {
		return nil, err
	}
	label, s, _ := s.Cut("as")
	samples, err := generate.Parse(s)
	return func(ctx context.Context) (files []*File, _ error) {
		for _, sample := range samples {
			var truth generate.Truth
			f, err := r.create(ctx, sample.Label("gen:", label), func(w io.Writer) (err error) {
				truth, err = sample.Write(w)
				return err
			})
			if err != nil {
				return nil, err
			}
			f.Dataset, f.generated = generated, &truth
			files = append(files, f)
		}
		return files, nil
	}, err
}

// stdin copies standard input, which can be read only once.
func (r *Resolver) stdin(ctx context.Context) ([]*File, error) {
	f, err := r.create(ctx, "stdin", func(w io.Writer) error {
		_, err := io.Copy(w, r.Stdin)
		return err
	})
	return []*File{f}, err
}

// create makes a temporary input. It does not wait for write after Ctrl-C,
// since that may be stuck on a terminal.
func (r *Resolver) create(ctx context.Context, name string, write func(io.Writer) error) (*File, error) {
	out, err := os.CreateTemp(r.Scratch, "data")
	if err != nil {
		return nil, err
	}
	done := make(chan error, 1)
	go func() { done <- errors.Join(write(out), out.Close()) }()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	f, err := newFile(out.Name(), name)
	if err == nil {
		f.Dataset = looseFiles
	}
	return f, err
}
