package harness_test

import (
	"context"
	"fmt"
	"log"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/harness"
	_ "github.com/entrobench/entrobench/plugins" // lets this executable serve the built-in plugins
)

// A program runs a suite, and reads the results as values.
func ExampleRun() {
	var o harness.RunOptions
	o.Suite = configs.Defaults()
	o.Suite.Data = []string{"gen:markov:order=1,alphabet=4,size=100KB,seed=1"}
	o.Suite.Plugins = []string{"huffman", "arith:order=1"}
	o.Suite.SizeOnly = true

	run, err := harness.Run(context.Background(), o)
	if err != nil {
		log.Fatal(err)
	}
	for _, cell := range run.Cells {
		fmt.Println(cell.Plugin.Label, cell.Status, cell.EncodedBytes)
	}
	// Output:
	// huffman ok 23839
	// arith:order=1 ok 21735
}

// A check returns a finding for each cell, and its Err says whether it passed.
func ExampleCheck() {
	o := harness.CheckOptions{Base: "arith:order=1", Head: "arith:order=0"}
	o.Suite = configs.Defaults()
	o.Suite.Data = []string{"gen:markov:order=1,alphabet=4,size=100KB,seed=1"}
	o.Suite.SizeOnly = true

	check, err := harness.Check(context.Background(), o)
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range check.Findings {
		fmt.Println(finding.Verdict, finding.Old.EncodedBytes, finding.New.EncodedBytes)
	}
	fmt.Println("passed:", check.Err() == nil)
	// Output:
	// regressed 21735 23415
	// passed: false
}
