package model

import "sync"

// A Releaser is a Model that is told when its input has ended.
type Releaser interface {
	Release()
}

func release(m Model) {
	if r, ok := m.(Releaser); ok {
		r.Release()
	}
}

// A Pool hands a large table from one input's model to the next, since clearing
// memory costs far less than getting it from the system again.
type Pool[T any] struct {
	free sync.Pool
}

// Get is like Table.
func (p *Pool[T]) Get(n int) []T {
	if table, ok := p.free.Get().(*[]T); ok && cap(*table) >= n {
		return (*table)[:n]
	}
	return Table[T](n)
}

// Put takes back a table, cut down to the part that was written to.
func (p *Pool[T]) Put(used []T) {
	clear(used)
	p.free.Put(&used)
}
