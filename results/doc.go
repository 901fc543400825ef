// Package results is the record of a run. Whatever entrobench shows, it can show
// again from this record alone.
//
// A [Run] is a [Header] and a list of cells. A [Cell] is one [Plugin] on one
// [File]. It has a size that was verified by a round trip or an estimator's
// figure, or else the reason why it has neither. A [Key] names a cell, and pairs
// it with the same cell of another run.
//
// A timed cell also has samples in each [Direction]. A [Sample] is what one
// process measured, because calls within a process share its luck. It is a list
// of values with units, and the table [Metrics] says what each unit means.
//
// Nothing derived is stored. [Run.Summarize] gives totals and ranks, [Compare]
// the changes between two runs, and [Merge] one run from its shards. A figure
// that was not measured is nil or absent, and never 0.
//
// On disk a run is Go benchmark text, which benchstat reads. [Writer] appends a
// cell at a time, and [Read] opens any earlier format, and a file that was cut short.
//
// The packages below build on this one: gate judges a check, fit finds the limit
// of a curve, store keeps files safe on disk, and show writes reports.
package results
