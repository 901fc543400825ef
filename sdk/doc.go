// Package sdk is what an entrobench plugin imports. A plugin is a value that
// describes it, and one call:
//
//	func main() {
//		sdk.Serve(sdk.Encoder{
//			Name: "rle",
//			New:  func(sdk.Params) (sdk.Codec, error) { return rle{}, nil },
//		})
//	}
//
// There are three such values. An [Encoder] makes a [Codec], which turns bytes
// into a stream and back. An [Estimator] makes a [Measure], which gives a figure
// and no stream. A [Model] is only a predictor, and is served as both. Each
// declares its parameters, which the host checks and sweeps before New is called.
//
// A plugin is a program of its own. The host starts it many times: once to
// encode, once more to decode, so that a coder cannot pass by remembering its
// input, and once for every sample. In each process one instance gets many calls,
// one at a time. The SDK reads the data and runs the clock around the call alone,
// so a plugin has no timing code, and the transport is never timed.
//
// An error fails one cell, and [Skip] says that the plugin does not apply. An
// instance can tell more by implementing [Dependent], [Versioned], [Guarder] or [Metered].
//
// Authors may also want the packages sdktest, to verify a plugin in a Go test,
// and arith, model, prefix, frame and symbols, to build one. The packages spec,
// verify and wire are shared with the host. Go cannot hide them, but they are no
// part of the SDK and may change.
package sdk
