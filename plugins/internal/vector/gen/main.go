// Gen writes Prefetch, for which Go has no expression.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/entrobench/entrobench/plugins/internal/emit"
)

func main() {
	build.ConstraintExpr("amd64,!noasm")
	emit.Begin("Prefetch", "func(p *byte)")
	build.Doc("Prefetch starts to bring p into the cache, and does not wait.")
	build.PREFETCHT0(operand.Mem{Base: build.Load(build.Param("p"), build.GP64())})
	build.RET()
	build.Generate()
}
