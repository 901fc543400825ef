// Package harness measures coders and estimators. The entrobench command is
// flags around it, so a Go program or test can do all that the command does:
// a context and options go in, and results come out as values.
//
// [Run] measures each plugin of a suite on each of its files, and [Pick] searches
// for the setting that best meets some needs. [Check] measures
// two sides against each other and judges the change. [Curve] follows a figure
// over prefixes or a parameter, and [Verify] tests plugins on awkward inputs.
//
// Data goes one way, through the internal packages:
//
//	suite    what to measure, from package configs
//	resolve  specs to plugins: found, built, and asked whether they can run
//	dataset  data arguments to files on disk
//	plan     plugins times files, in batches, stages and shards
//	schedule who runs when, and when to stop
//	measure  round trips and timers, in plugin processes
//	results  the record, from which every table and verdict follows
//
// Plugins always run in processes of their own, so a crash or a hang fails one
// cell and no call of this package. The harness knows none of them by name. To
// reach the built-in ones it starts the calling executable again, which works in
// any program or test that has this import:
//
//	import _ "github.com/entrobench/entrobench/plugins"
//
// Calls change none of their options, and may be made from several goroutines.
// Timing wants the machine to itself, so only size-only calls then run at once.
package harness
