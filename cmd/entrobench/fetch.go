package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness"
)

func fetchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fetch CORPUS...",
		Short: "Put corpora in the cache and print their folders",
		Args:  cobra.MinimumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
			for _, c := range configs.Catalog() {
				names = append(names, c.Name)
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, names []string) error {
			o, err := newOptions(cmd, nil)
			if err != nil {
				return err
			}
			for _, name := range names {
				dir, err := harness.Fetch(cmd.Context(), o, name)
				if err != nil {
					return err
				}
				if _, err := fmt.Fprintln(cmd.OutOrStdout(), dir); err != nil {
					return err
				}
			}
			return nil
		},
	}
	addConfigFlag(cmd)
	addCorpusFlags(cmd)
	return cmd
}
