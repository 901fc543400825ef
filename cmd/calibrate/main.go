// Calibrate measures how often `entrobench check` is wrong, by running it on
// changes whose size is known. It can be stopped at any time and run again: it
// keeps each trial in its folder, and does only those that are missing.
//
//	go run ./cmd/calibrate -corpora ../shared/corpora -dir DIR
//
// With -repeat it measures how well the speeds of `entrobench run` repeat.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"syscall"

	"github.com/google/renameio/v2/maybe"
)

func main() {
	corpora := flag.String("corpora", "", "`folder` that holds canterbury, calgary and silesia as folders")
	dir := flag.String("dir", "", "`folder` for the builds and the finished trials")
	only := flag.String("only", "", "run only the trials whose names match this `pattern`")
	runs := flag.Int("repeat", 0, "measure run instead of check, with this `number` of runs on each file")
	first := flag.String("first", "", "with -repeat: a `build` of commit 4d0ff48, to run in alternation")
	flag.Parse()
	if *corpora == "" || *dir == "" {
		flag.Usage()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	lab, err := newLab(ctx, *corpora, *dir)
	if err == nil && *runs > 0 {
		err = lab.repeat(ctx, *runs, *first)
	} else if err == nil {
		err = calibrate(ctx, lab, *only)
	}
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func calibrate(ctx context.Context, lab *lab, only string) error {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	var done []*trial
	for _, t := range plan() {
		path := filepath.Join(lab.dir, t.name()+".json")
		text, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			if !wanted.MatchString(t.name()) || ctx.Err() != nil {
				continue
			}
			if err = lab.run(ctx, t); ctx.Err() != nil {
				continue
			}
			if text, _ = json.Marshal(t.Outcome); err == nil {
				log.Printf("%s: %s", t.name(), text)
				err = maybe.WriteFile(path, text, 0o644)
			}
		}
		if err == nil {
			err = json.Unmarshal(text, &t.Outcome)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", t.name(), err)
		}
		done = append(done, t)
	}
	fmt.Printf("%s\n\n%d of %d trials are done.\n", summarize(done), len(done), len(plan()))
	return nil
}
