package configs

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
)

// Lines is the one value of Suite.Records.
const Lines = "lines"

// MinSubset is the smallest sample that has pieces enough for an interval.
const MinSubset = 64_000

func (s *Suite) validateWorkloads() error {
	errs := []error{distinct("block", s.Block), distinct("threads", s.Threads)}
	if len(s.Threads) == 0 {
		errs = append(errs, errors.New("threads: the list is empty"))
	}
	for _, threads := range s.Threads {
		errs = append(errs, inRange("threads", threads, 1, 1024))
	}
	if s.Records != "" {
		errs = append(errs, oneOf("records", s.Records, Lines))
	}
	if s.Records != "" && len(s.Block) > 0 {
		errs = append(errs, errors.New("records and block are two ways to cut a file; give one"))
	}
	return errors.Join(errs...)
}

func distinct[T comparable](key string, values []T) error {
	for i, value := range values {
		if slices.Index(values, value) < i {
			return fmt.Errorf("%s lists %v twice", key, value)
		}
	}
	return nil
}

func (s *Suite) validateData() error {
	for _, pattern := range s.Exclude {
		if pattern == "" || !doublestar.ValidatePattern(pattern) {
			return fmt.Errorf("exclude: %q is no pattern such as *.gz or cache/**", pattern)
		}
	}
	cutsSymbols := func(kind string) bool { return kind != "byte" && kind != "bit" }
	switch {
	case s.Subset == 0:
	case s.Subset < MinSubset:
		return fmt.Errorf("subset: %d bytes is too little; the least is 64KB", s.Subset)
	case slices.ContainsFunc(s.Symbols, cutsSymbols):
		return errors.New("a subset would cut characters, words and numbers in two; it takes --symbols byte or bit")
	}
	return nil
}
