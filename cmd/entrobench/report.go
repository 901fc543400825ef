package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/show"
)

func reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report (FILE | FOLDER)...",
		Short: "Show stored results again, or make a page of them",
		Example: `  entrobench report run.txt --export html=run.html --export svg=run.svg
  entrobench report run.txt --min-decode 500
  entrobench report nightly/ --export html=history.html`,
		Args: cobra.MinimumNArgs(1),
	}
	out := addOutputFlags(cmd, show.Run(&results.Run{}), show.Check(nil))
	out.addNeeds(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		parts, err := readParts(paths)
		if err := errors.Join(err, out.check(paths...)); err != nil {
			return err
		}
		if len(parts) == 1 {
			return out.write(cmd, show.Stored(parts[0].Run))
		}
		return out.write(cmd, show.Several(parts))
	}
	return cmd
}

// readParts reads results files, and those in folders, where other files are passed over.
func readParts(paths []string) (parts []results.Part, _ error) {
	for _, path := range paths {
		entries, notFolder := os.ReadDir(path)
		names, before := []string{path}, len(parts)
		if notFolder == nil {
			names = nil
			for _, entry := range entries {
				if !entry.IsDir() {
					names = append(names, filepath.Join(path, entry.Name()))
				}
			}
		}
		for _, name := range names {
			if run, err := results.ReadFile(name); err == nil {
				parts = append(parts, results.Part{Name: name, Run: run})
			} else if notFolder != nil || !errors.Is(err, results.ErrNotResults) {
				return nil, err
			}
		}
		if len(parts) == before {
			return nil, fmt.Errorf("%s holds no results files", path)
		}
	}
	return parts, nil
}
