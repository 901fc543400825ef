package main

import "context"

// untilInterrupted returns when work does, or as soon as ctx ends. It is for work
// that may block where no context reaches, as on a pipe, and that leaves nothing
// to clean up: the work is abandoned, and ends with the process.
func untilInterrupted(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
