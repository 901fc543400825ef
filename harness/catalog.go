package harness

import (
	"context"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness/internal/dataset"
	"github.com/entrobench/entrobench/harness/internal/generate"
	"github.com/entrobench/entrobench/harness/internal/resolve"
	"github.com/entrobench/entrobench/results/show"
	"github.com/entrobench/entrobench/sdk/spec"
)

// List returns all that a suite can name: plugins, corpora, generators and other suites.
func List(ctx context.Context, o Options) (list show.Listing, err error) {
	err = withSession(ctx, o, firstOffered, func(s *session) error {
		executables, problems := s.resolver.Installed(ctx)
		for _, problem := range problems {
			s.Progress.Note(problem.Error())
		}
		for _, e := range executables {
			for _, offer := range e.Offers {
				list = append(list, entry(offer.Role(), offer.Name, offer.Doc, append(offer.Declared(), resolve.DictionaryParams(offer)...)))
			}
		}
		return nil
	})
	for _, c := range o.Suite.Corpora() {
		size := english.Plural(len(c.Files), "file", "") + ", " + humanize.Bytes(uint64(c.Bytes()))
		list = append(list, entry("corpus", c.Name, size+": "+c.Doc, nil))
	}
	for _, g := range generate.All {
		list = append(list, entry("generator", "gen:"+g.Name, g.Doc, slices.Concat(g.Params, generate.Common)))
	}
	for _, name := range configs.Embedded() {
		list = append(list, entry("suite", name, configs.EmbeddedDoc(name), nil))
	}
	return list, err
}

func entry(kind, name, doc string, params []spec.Param) show.Entry {
	e := show.Entry{Kind: kind, Name: name, Doc: doc}
	for _, p := range params {
		e.Params = append(e.Params, show.Param{
			Name:     p.Name,
			Default:  p.Default,
			Required: p.Required,
			Range:    p.Range(),
			Doc:      p.Doc,
		})
	}
	return e
}

// Fetch puts a corpus in the cache, and returns its folder.
func Fetch(ctx context.Context, o Options, name string) (dir string, err error) {
	err = withSession(ctx, o, firstOffered, func(s *session) error {
		corpus, files, err := dataset.FindCorpus(s.suite, strings.TrimPrefix(name, "corpus:"))
		if err != nil {
			return err
		}
		dir, err = s.data.Store.Fetch(ctx, corpus, files)
		return err
	})
	return dir, err
}
