package repeats

import (
	"math"
	"slices"

	"github.com/entrobench/entrobench/plugins/internal/suffix"
	"github.com/entrobench/entrobench/sdk"
)

// PPMMix is Ryabko's (1984) mixture of the Laplace codes of all Markov orders.
var PPMMix = sdk.Estimator{
	Name: "ppm-mix",
	Doc:  "a mixture of Markov models of every order (upper bound)",
	New: func(sdk.Params) (sdk.Measure, error) {
		return sdk.MeasureFunc(func(in *sdk.Input) (sdk.Estimate, error) {
			o, err := newOrders(in)
			if err != nil {
				return sdk.Estimate{}, err
			}
			return sdk.Estimate{BitsPerSymbol: o.mixture() / float64(in.Len), Bound: true}, nil
		}), nil
	},
}

// orders holds the length of the input's code under each Markov order.
type orders struct {
	// uniform is the length in bits at order −1, and at any order past the longest repeat.
	uniform float64
	// gains holds the nats saved on that, from order 0 on.
	gains []float64
}

// newOrders adds up, for each context, the log of
//
//	D^N (D−1)! Π (count of each next symbol)! / (N+D−1)!
//
// where N is the sum of the counts. That is 0 for a context that occurs once.
// Along an edge of the suffix tree, contexts of a range of orders have one next
// symbol and the same N.
func newOrders(in *sdk.Input) (orders, error) {
	x, err := suffix.Of(in)
	if err != nil {
		return orders{}, err
	}
	n, alphabet, deepest := int32(in.Len), 0, int32(0)
	for _, depth := range x.Shared {
		if deepest = max(deepest, depth); depth == 0 {
			alphabet++
		}
	}
	terms := newTerms(alphabet, in.Len)
	steps := make([]float64, deepest+2) // from one order's gain to the next
	type node struct {
		depth, start int32
		children     float64 // Σ ln count!
	}
	open, i := []node{{}}, int32(0)
	for _, depth := range x.Leaves {
		start, child := i, 0.0
		i++
		for top := open[len(open)-1]; top.depth > depth; top = open[len(open)-1] {
			open = open[:len(open)-1]
			count := i - top.start
			own, followed := terms.of(count), count
			if x.Order[top.start]+top.depth == n {
				followed-- // this occurrence ends the input
			}
			edge, branch := own.factorial+own.spread, top.children+child+terms.of(followed).spread
			steps[max(depth, open[len(open)-1].depth)+1] += edge
			steps[top.depth] += branch - edge
			steps[top.depth+1] -= branch
			start, child = top.start, own.factorial
		}
		if top := &open[len(open)-1]; top.depth == depth {
			top.children += child
		} else {
			open = append(open, node{depth, start, child})
		}
	}
	root := open[0].children + terms.of(n).spread
	steps[0], steps[1] = root, steps[1]-root
	for k := 1; k < len(steps); k++ {
		steps[k] += steps[k-1]
	}
	return orders{float64(n) * math.Log2(float64(alphabet)), steps[:len(steps)-1]}, nil
}

// A term holds ln N! and ln(D^N (D−1)!/(N+D−1)!).
type term struct{ factorial, spread float64 }

type terms struct {
	alphabet float64
	small    []term
}

func newTerms(alphabet, n int) *terms {
	t := &terms{float64(alphabet), make([]term, min(n+1, 1<<12))}
	for i := 1; i < len(t.small); i++ {
		t.small[i] = term{t.small[i-1].factorial + math.Log(float64(i)), t.small[i-1].spread - math.Log1p(float64(i-1)/t.alphabet)}
	}
	return t
}

func (t *terms) of(count int32) term {
	if int(count) < len(t.small) {
		return t.small[count]
	}
	return t.large(float64(count))
}

func (t *terms) large(count float64) term {
	return term{logGamma(count + 1), count*math.Log(t.alphabet) + logGamma(t.alphabet) - logGamma(count+t.alphabet)}
}

func logGamma(x float64) float64 {
	y, _ := math.Lgamma(x)
	return y
}

// prior gives order k ≥ −1 the weight (6/π²)/(k+2)².
func prior(k int) float64 { return 6 / (math.Pi * math.Pi * float64(k+2) * float64(k+2)) }

// mixture returns the length in bits of the code that mixes all orders.
func (o orders) mixture() float64 {
	most := max(0, slices.Max(o.gains))
	sum, rest := 0.0, 1.0
	for k, gain := range o.gains {
		if rest -= prior(k); gain > most-100 {
			sum += prior(k) * math.Exp(gain-most)
		}
	}
	return max(0, o.uniform-(most+math.Log(sum+rest*math.Exp(-most)))/math.Ln2)
}
