package main

import (
	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/harness"
	"github.com/entrobench/entrobench/results/show"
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
		o, err := newOptions(cmd, nil)
		if err != nil {
			return err
		}
		list, err := harness.List(cmd.Context(), o)
		if err != nil {
			return err
		}
		return out.write(cmd, list)
	}
	return cmd
}
