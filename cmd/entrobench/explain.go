package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/plugins/coders/explain"
	"github.com/entrobench/entrobench/results/show"
)

func explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain (FILE | - | --text TEXT)",
		Short: "Print a small input's code table or arithmetic intervals",
		Example: `  entrobench explain --text abracadabra
  entrobench explain --text 'eaii#' --code arith --weights 'a=.2,e=.3,i=.1,o=.2,u=.1,#=.1'`,
		Args: cobra.MaximumNArgs(1),
	}
	text := cmd.Flags().String("text", "", "the input itself")
	code := cmd.Flags().String("code", explain.Codes[0], "one of: "+strings.Join(explain.Codes, ", "))
	weights := cmd.Flags().StringSlice("weights", nil, "each byte's weight, as `a=0.7,b=0.3` (default: the input's counts)")
	complete(cmd, "code", explain.Codes)
	out := addOutputFlags(cmd, show.Sheet{})
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if err := out.check(paths...); err != nil {
			return err
		}
		if (*text == "") == (len(paths) == 0) {
			return errors.New("give a file or --text, and not both")
		}
		data := []byte(*text)
		if len(paths) > 0 {
			err := untilInterrupted(cmd.Context(), func() (err error) {
				data, err = readSmallInput(paths[0], cmd.InOrStdin())
				return err
			})
			if err != nil {
				return err
			}
		}
		table, err := explain.Explain(*code, data, *weights)
		if err != nil {
			return fmt.Errorf("explain: %w", err)
		}
		return out.write(cmd, show.Sheet(table))
	}
	return cmd
}

// readSmallInput reads one byte more than can be explained, so that a long input is refused and not cut.
func readSmallInput(path string, stdin io.Reader) ([]byte, error) {
	if path == "-" {
		return io.ReadAll(io.LimitReader(stdin, explain.MaxInput+1))
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, explain.MaxInput+1))
	return data, errors.Join(err, file.Close())
}
