package results

// A Cross is one side's try at decoding the other side's stream.
type Cross struct {
	// Error is "" if that gave the file.
	Error string `json:"error,omitempty"`
}

// Counts are the instructions of one call.
type Counts struct {
	// Method names the counter, the instruction set and the compilers. Counts compare only if it is the same.
	Method string `json:"method,omitempty"`
	// Instructions is by Direction.
	Instructions [len(Directions)]int64 `json:"instructions"`
	// Functions splits them up, by Direction, if a profile was asked for.
	Functions *[len(Directions)]map[string]int64 `json:"functions,omitempty"`
	// Error says why there are no counts.
	Error string `json:"error,omitempty"`
}

// SetFunctions ignores an empty profile.
func (c *Counts) SetFunctions(d Direction, byName map[string]int64) {
	if len(byName) == 0 {
		return
	}
	if c.Functions == nil {
		c.Functions = new([len(Directions)]map[string]int64)
	}
	c.Functions[d] = byName
}

// Instructions returns the count of one call, or 0 if the cell has none.
func (c *Cell) Instructions(d Direction) int64 {
	if c == nil || c.Counts == nil || c.Counts.Error != "" {
		return 0
	}
	return c.Counts.Instructions[d]
}
