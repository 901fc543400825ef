// Entrobench compares compressors by bits per symbol and speed, and says how
// far they are from the entropy.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/entrobench/entrobench/plugins"
	"github.com/entrobench/entrobench/sdk"
)

// The exit codes.
const (
	exitFailed  = 1 // a regression, a cell failed, or nothing meets the needs
	exitTrouble = 2 // the command could not do what was asked
)

// errFailed ends a command whose output has already said what failed.
var errFailed = errors.New("failed")

func main() {
	preferGlibcBuild()
	if sdk.Launched() { // by another host, as when two builds are compared
		sdk.Serve(plugins.Builtin...)
		return
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the host at once
	err := newRoot().ExecuteContext(ctx)
	stderrProgress().clear()
	switch {
	case err == nil:
		return
	case errors.Is(err, errFailed) && ctx.Err() == nil:
		os.Exit(exitFailed)
	case ctx.Err() != nil:
		err = errors.New("interrupted")
	}
	fmt.Fprintln(os.Stderr, "entrobench:", err)
	os.Exit(exitTrouble)
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:           "entrobench",
		Short:         "Compare compressors by bits per symbol and speed",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.DisableFlagParsing { // the shell is asking for completions
				return nil
			}
			return refuseRepeats(cmd.Flags(), os.Args[1:])
		},
	}
	root.SetFlagErrorFunc(suggestFlag)
	root.AddCommand(
		runCommand(), pickCommand(), checkCommand(), curveCommand(), compareCommand(), reportCommand(), mergeCommand(),
		submitCommand(), newCommand(), explainCommand(), verifyCommand(), listCommand(), fetchCommand(),
	)
	return root
}

// release is set by the linker in release archives.
var release string

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" {
		return info.Main.Version
	}
	return release
}
