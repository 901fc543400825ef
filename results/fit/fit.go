// Package fit gathers the cells of a run into curves, and fits formulas to them
// to say where they are heading. A fit that the points do not support says so, and gives no limit.
package fit

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"
)

// A Fit is one formula fitted to a curve, by least squares on the log of y.
type Fit struct {
	Name   string      `json:"name"`
	Form   string      `json:"form"`
	Params []Parameter `json:"params,omitempty"`
	// Residuals holds ln(point/fit) for each point that was used.
	Residuals []float64 `json:"residuals,omitempty"`
	RMS       float64   `json:"rms"`
	// Limit is where the curve ends up. If the form has one and it is nil, Declined says why.
	Limit    *Parameter `json:"limit,omitempty"`
	Declined string     `json:"declined,omitempty"`

	at func(x float64) float64
}

// A Parameter has for its uncertainty its standard error or, if that is more, how
// far it moves when a quarter of the points is left off either end. Prefixes share
// their data, so the standard error alone would flatter.
type Parameter struct {
	Name        string  `json:"name"`
	Value       float64 `json:"value"`
	Uncertainty float64 `json:"uncertainty"`
}

// At returns the fitted y. The fit must have Params.
func (f *Fit) At(x float64) float64 { return f.at(x) }

// A form has a factor, an exponent and perhaps a limit, in that order.
type form struct {
	name, text string
	params     []string
	// y takes the factor times the power of x, and the limit.
	y func(term, limit float64) float64
	// power raises x as the exponent says.
	power func(x, exponent float64) float64
	// inLogs says that the form is linear in ln y.
	inLogs bool
}

func decay(x, beta float64) float64    { return math.Pow(x, beta-1) }
func polylog(x, alpha float64) float64 { return math.Pow(math.Log2(x), alpha) }
func plus(term, limit float64) float64 { return term + limit }

var (
	rateForms = []form{
		{name: "f1", text: "A·n^(β−1) + h", params: []string{"A", "β", "h"}, y: plus, power: decay},
		{name: "f3", text: "h·exp(A·n^(β−1))", params: []string{"A", "β", "h"}, power: decay, inLogs: true,
			y: func(term, limit float64) float64 { return limit * math.Exp(term) }},
	}
	// These are fitted to H(k)/k, which has the same residuals.
	blockForms = []form{
		{name: "hilberg", text: "H(k) = B·k^β + h·k", params: []string{"B", "β", "h"}, y: plus, power: decay},
		{name: "hilberg, h=0", text: "H(k) = B·k^β", params: []string{"B", "β"}, y: plus, power: decay},
	}
	repeatForms = []form{
		{name: "repeat", text: "A·(log₂ n)^α", params: []string{"A", "α"}, y: plus, power: polylog},
	}
)

func (f form) at(p []float64, x float64) float64 {
	limit := 0.0
	if len(p) > 2 {
		limit = p[2]
	}
	return f.y(p[0]*f.power(x, p[1]), limit)
}

func (f form) residuals(into, p, xs, ys []float64) {
	for i, x := range xs {
		into[i] = math.Log(ys[i] / max(f.at(p, x), 1e-300))
	}
}

// solve starts from the best of a grid of exponents, at each of which the rest is linear.
func (f form) solve(xs, ys []float64) (best []float64) {
	scratch, powers := make([]float64, len(xs)), make([]float64, len(xs))
	loss := func(p []float64) float64 {
		f.residuals(scratch, p, xs, ys)
		return min(floats.Dot(scratch, scratch), math.MaxFloat64)
	}
	targets, weights := slices.Clone(ys), make([]float64, len(ys))
	for i, y := range ys {
		weights[i] = 1 / (y * y)
		if f.inLogs {
			targets[i], weights[i] = math.Log(y), 1
		}
	}
	floats.Scale(float64(len(ys))/floats.Sum(weights), weights) // gonum takes weights for counts
	for exponent := -1.005; exponent < 8; exponent += 0.01 {
		for i, x := range xs {
			powers[i] = f.power(x, exponent)
		}
		limit, factor := stat.LinearRegression(powers, targets, weights, len(f.params) == 2)
		if f.inLogs {
			limit = math.Exp(limit)
		}
		if p := []float64{factor, exponent, limit}[:len(f.params)]; best == nil || loss(p) < loss(best) {
			best = p
		}
	}
	settings := &optimize.Settings{FuncEvaluations: 3000}
	polished, err := optimize.Minimize(optimize.Problem{Func: loss}, best, settings, &optimize.NelderMead{SimplexSize: 0.002})
	if err == nil && polished.F < loss(best) {
		return polished.X
	}
	return best
}

// uncertainties returns nil if the points do not pin the parameters down.
func (f form) uncertainties(p, xs, ys []float64, squares float64) []float64 {
	slopes := mat.NewDense(len(xs), len(p), nil)
	residuals := func(into, p []float64) { f.residuals(into, p, xs, ys) }
	fd.Jacobian(slopes, residuals, p, &fd.JacobianSettings{Formula: fd.Central})
	var covariance mat.Dense
	covariance.Mul(slopes.T(), slopes)
	if covariance.Inverse(&covariance) != nil {
		return nil
	}
	cut := len(xs) / 4
	early, late := f.solve(xs[:len(xs)-cut], ys[:len(xs)-cut]), f.solve(xs[cut:], ys[cut:])
	all := make([]float64, len(p))
	for i := range p {
		standardError := math.Sqrt(covariance.At(i, i) * squares / float64(len(xs)-len(p)))
		all[i] = max(standardError, math.Abs(early[i]-p[i]), math.Abs(late[i]-p[i]))
	}
	if sum := floats.Sum(all); math.IsNaN(sum) || math.IsInf(sum, 0) {
		return nil
	}
	return all
}

// fit takes points in order of x, all positive.
func (f form) fit(xs, ys []float64) *Fit {
	fit := &Fit{Name: f.name, Form: f.text}
	if len(xs) < 2*len(f.params) {
		fit.Declined = fmt.Sprintf("it takes %d usable points, and there are %d", 2*len(f.params), len(xs))
		return fit
	}
	p := f.solve(xs, ys)
	residuals := make([]float64, len(xs))
	f.residuals(residuals, p, xs, ys)
	squares := floats.Dot(residuals, residuals)
	uncertainties := f.uncertainties(p, xs, ys, squares)
	if uncertainties == nil {
		fit.Declined = "the points do not pin its parameters down"
		return fit
	}
	fit.Residuals = residuals
	fit.RMS = math.Sqrt(squares / float64(len(xs)))
	fit.at = func(x float64) float64 { return f.at(p, x) }
	for i, name := range f.params {
		fit.Params = append(fit.Params, Parameter{name, p[i], uncertainties[i]})
	}
	if len(p) < 3 {
		return fit
	}
	limit, last := fit.Params[2], ys[len(ys)-1]
	switch {
	case xs[len(xs)-1] < 5*xs[0]:
		fit.Declined = "the points span less than a factor of 5"
	case p[1] > 0.98 || limit.Value < 0:
		fit.Declined = "the points show no sign of levelling off"
	case fit.RMS > 0.05:
		fit.Declined = "the points lie over 5% from the fit"
	case limit.Uncertainty > last/4:
		fit.Declined = "the limit is uncertain by over a quarter of the last point"
	default:
		fit.Limit = &limit
	}
	return fit
}
