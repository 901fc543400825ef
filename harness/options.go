package harness

import (
	"io"
	"time"

	"github.com/entrobench/entrobench/configs"
	"github.com/entrobench/entrobench/results"
	"github.com/entrobench/entrobench/results/store"
)

// Options are what every call takes. Only Suite is required.
type Options struct {
	// Suite says what to measure. Start from configs.Defaults or configs.Load.
	Suite configs.Suite
	// Store says where to write the results as they come. By default they are only returned.
	Store store.Target
	// SaveDictionaries, if set, is a folder for the dictionaries of dict=train.
	SaveDictionaries string
	// Stdin is the data named "-". It is os.Stdin by default.
	Stdin    io.Reader
	Progress Progress
	// Command, Variables and Version go into the results, to say what made them.
	Command, Variables []string
	Version            string

	// ApprovePlugins may refuse the plugins, before any data is fetched.
	ApprovePlugins func([]*results.Plugin) error
	// ApproveInputs may refuse files that the call is about to read: first the plugins', and then the data.
	ApproveInputs func(paths ...string) error
}

// Progress hears how a call is going. Its methods may be called from several
// goroutines at once. Only Advance is called while a plugin is being timed.
type Progress interface {
	// Status says what is being worked on.
	Status(text string)
	// Note tells what the user should know, such as a choice that was made for them.
	Note(text string)
	// Download returns a writer that is given a download as it arrives. size is -1 if it is not known.
	Download(name string, size int64) io.WriteCloser
	// Expect gives the number of cells that are about to be measured.
	Expect(cells int)
	// Done gives each of them when it is finished.
	Done(c *results.Cell)
	// Advance gives, each second, the share of the work on those cells that is done, and a guess at the time left.
	Advance(share float64, left time.Duration)
}

// silent is the Progress of options that have none.
type silent struct{}

func (silent) Status(string)                           {}
func (silent) Note(string)                             {}
func (silent) Expect(int)                              {}
func (silent) Done(*results.Cell)                      {}
func (silent) Advance(float64, time.Duration)          {}
func (s silent) Download(string, int64) io.WriteCloser { return s }
func (silent) Write(p []byte) (int, error)             { return len(p), nil }
func (silent) Close() error                            { return nil }
