package sdk

import (
	"fmt"
	"runtime"

	"github.com/entrobench/entrobench/sdk/wire"
)

// A Plugin is an Encoder, an Estimator or a Model.
type Plugin interface {
	offers() []offer
}

// An offer is a plugin as the server sees it: open returns a Codec or a Measure.
type offer struct {
	*wire.Offer
	library string
	foreign bool
	open    func(Params) (any, error)
}

// An Encoder describes a lossless coder. Only Name and New are required.
type Encoder struct {
	Name    string
	Doc     string // one line
	Version string
	// Library is the path of the Go module that does the coding, or
	// StandardLibrary. Results name it, with the version that was linked.
	Library string
	Params  []Param
	// MaxInput is the most bytes that Encode takes. Larger inputs are skipped.
	MaxInput int64
	// Spawns says that each call starts a program. Its speeds are marked.
	Spawns bool
	// Foreign says that the work is done outside Go, as by C code, whose allocations cannot be counted.
	Foreign bool
	// Threaded says that one call uses up to Threads threads.
	Threaded bool
	// DictionarySize is the size of dictionary that suits a Codec that is a Primer. Users can then give dict=.
	DictionarySize int64
	New            func(Params) (Codec, error)
}

// StandardLibrary is the Library of a coder from Go's own packages.
const StandardLibrary = "std"

// A Codec codes whole inputs, each on its own. Both methods append to dst and
// leave src as it is. Decode gets what Encode gave and nothing else: it runs in
// another process, and is not told the original length.
type Codec interface {
	Encode(dst, src []byte) ([]byte, error)
	Decode(dst, src []byte) ([]byte, error)
}

// Threads is the number of threads that the user allows a call.
func Threads() int { return runtime.GOMAXPROCS(0) }

// A Primer is a Codec that can start each input from a dictionary.
type Primer interface {
	// Prime is called once, before Encode or Decode. It may keep the dictionary.
	Prime(dictionary []byte) error
}

// A Trainer is a Primer whose dictionaries have a format of their own. Any other gets
// those of dictionary.Train. One dictionary serves all the settings of a sweep.
type Trainer interface {
	// Train returns a dictionary of at most size bytes.
	Train(records [][]byte, size int) ([]byte, error)
}

// A Deployable Codec tells the pick command what a sample of data cannot show.
type Deployable interface {
	Deployment() Deployment
}

// A Deployment holds facts about one setting. Any may be left out.
type Deployment struct {
	// Window is how many bytes back the coder finds repeats.
	Window int64
	// Tool is the command of the format's own tool, such as "zstd -19". DictionaryFlag is how that takes a dictionary.
	Tool, DictionaryFlag string
}

// A Dependent is a Codec or Measure whose results depend on files that are not
// among its parameters. The host records their checksums.
type Dependent interface {
	Files() []string
}

// A Versioned Codec or Measure knows what does its work only once it is made,
// as when it loads a library. Results show the text, such as "libzstd 1.5.4".
type Versioned interface {
	Implementation() string
}

// A Guarder is a Codec that can check its use of memory, at a cost in speed.
// The verify command calls Guard once, before any other method.
type Guarder interface {
	Guard()
}

// A Metered Codec does its work in other processes, and measures their memory itself.
type Metered interface {
	// Meter watches the calls that follow, until stop. That returns the most
	// resident bytes that one of them took, or nil if it is not known.
	Meter() (stop func() *int64)
}

func (e Encoder) offers() []offer {
	return []offer{{
		Offer: &wire.Offer{
			Name: e.Name, Doc: e.Doc, Version: e.Version, Params: wire.Declare(e.Params),
			MaxInput: e.MaxInput, Spawns: e.Spawns, Threaded: e.Threaded, DictionarySize: e.DictionarySize,
		},
		library: e.Library,
		foreign: e.Foreign || e.Spawns,
		open:    func(p Params) (any, error) { return e.New(p) },
	}}
}

// Skip returns an error that makes a cell skipped, not failed: the plugin
// does not apply to this input or this machine.
func Skip(format string, args ...any) error {
	return &SkipError{Reason: fmt.Sprintf(format, args...)}
}

// A SkipError is what Skip returns.
type SkipError struct {
	Reason string
}

func (e *SkipError) Error() string { return e.Reason }
