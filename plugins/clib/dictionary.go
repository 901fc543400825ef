package clib

import (
	"fmt"
	"runtime"
	"slices"

	"github.com/entrobench/entrobench/plugins/internal/dl"
	"github.com/entrobench/entrobench/sdk/dictionary"
)

// Prime implements sdk.Primer.
func (b *binding) Prime(dictionary []byte) error { return b.prime(dictionary) }

// Train implements sdk.Trainer.
func (b *binding) Train(records [][]byte, size int) ([]byte, error) {
	if b.train == nil {
		return dictionary.Train(records, size)
	}
	return b.train(records, size)
}

// lateFunctions is the error of functions that were looked up only when a dictionary needed them.
func lateFunctions(l *dl.Library) error {
	if err := l.Missing(); err != nil {
		return fmt.Errorf("this build of the library has no dictionaries: it %w. Name a newer one with lib=PATH", err)
	}
	return nil
}

// trainWith gives a trainer in C its room, the records end to end, and the address of their lengths.
func trainWith(records [][]byte, size int, train func(trained, text []byte, lengths uintptr) uintptr) (trained []byte, result uintptr) {
	text, lengths := slices.Concat(records...), make([]uintptr, len(records))
	for i, record := range records {
		lengths[i] = dl.Size(record)
	}
	defer runtime.KeepAlive(text)
	defer runtime.KeepAlive(lengths)
	trained = make([]byte, size)
	return trained, train(trained, text, dl.Pointer(&lengths[0]))
}
