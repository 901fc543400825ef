package main

import (
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness/generate"
	"github.com/entrobench/entrobench/results/show"
	"github.com/entrobench/entrobench/sdk/spec"
)

func listCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List plugins, their parameters, corpora, generators and suites",
		Args:  cobra.NoArgs,
	}
	addSuiteFlags(cmd)
	out := addOutputFlags(cmd, show.Listing(nil))
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := out.check(cmd.Flag("config").Value.String()); err != nil {
			return err
		}
		return withHost(cmd, nil, func(s session) error {
			var list show.Listing
			executables, problems := s.Installed(cmd.Context())
			for _, err := range problems {
				s.progress.printf("%v", err)
			}
			for _, e := range executables {
				for _, o := range e.Offers {
					list = append(list, entry(o.Role(), o.Name, o.Doc, o.Declared()))
				}
			}
			for _, c := range s.Suite.Corpora() {
				size := english.Plural(len(c.Files), "file", "") + ", " + humanize.Bytes(uint64(c.Bytes()))
				list = append(list, entry("corpus", c.Name, size+": "+c.Doc, nil))
			}
			for _, g := range generate.All {
				list = append(list, entry("generator", "gen:"+g.Name, g.Doc, slices.Concat(g.Params, generate.Common)))
			}
			for _, name := range configs.Embedded() {
				list = append(list, entry("suite", name, configs.EmbeddedDoc(name), nil))
			}
			return out.write(cmd, list)
		})
	}
	return cmd
}

func entry(kind, name, doc string, params []spec.Param) show.Entry {
	e := show.Entry{Kind: kind, Name: name, Doc: doc}
	for _, p := range params {
		e.Params = append(e.Params, show.Param{Name: p.Name, Default: p.Default, Required: p.Required, Range: p.Range(), Doc: p.Doc})
	}
	return e
}
