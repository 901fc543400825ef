package count

// An Ahead counts the bytes of an input block by block. Counting waits on stores
// and coding on arithmetic, so a coder's loop can count the next block at little cost.
type Ahead struct {
	// Lanes holds the counts of what was taken. A loop may use the tables in any order.
	Lanes  Lanes
	rest   []byte // from the start of the next block
	taken  int
	counts [256]uint64
}

// Start begins an input.
func (a *Ahead) Start(input []byte) { a.rest, a.taken = input, 0 }

// Block returns the counts of the next n bytes, which last until the next call, and moves on.
func (a *Ahead) Block(n int) *[256]uint64 {
	a.counts = [256]uint64{}
	if addBytes(&a.counts, a.rest[a.taken:n]); a.taken > 0 {
		a.Lanes.addTo(&a.counts)
		a.Lanes = Lanes{}
	}
	a.rest, a.taken = a.rest[n:], 0
	return &a.counts
}

// Take returns n more bytes of the next block, which the caller must count into Lanes,
// or nil if the input ends before. It must not pass the end of that block.
func (a *Ahead) Take(n int) []byte {
	if a.taken+n > len(a.rest) {
		return nil
	}
	a.taken += n
	return a.rest[a.taken-n : a.taken]
}
