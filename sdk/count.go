package sdk

import (
	"context"
	"errors"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/entrobench/entrobench/sdk/internal/instructions"
	"github.com/entrobench/entrobench/sdk/wire"
)

const transportSettles = 30 * time.Millisecond

func (s *server) Count(_ context.Context, req *wire.CountRequest) (*wire.CountReply, error) {
	if s.rotation == nil {
		return nil, errors.New("no files are loaded")
	}
	code, err := s.coderFunc(s.rotation.Direction)
	if err != nil {
		return nil, err
	}
	if err := s.rotation.WarmUp(code); err != nil {
		return nil, err
	}
	// gRPC answers each message with a ping of its own. That work must be over, or it would fall into the counts.
	time.Sleep(transportSettles)
	counter, err := newCounter(string(req.Dumps))
	if err != nil {
		return nil, err
	}
	counts, err := s.rotation.Count(code, counter)
	if err != nil {
		return nil, err
	}
	reply := &wire.CountReply{Conditions: []string{instructions.Set()}}
	if !s.pass.Foreign {
		reply.Conditions = append(reply.Conditions, goCompiler())
	}
	for _, count := range counts {
		file := &wire.CountReply_File{Instructions: count.Total}
		if req.ByFunction {
			file.Functions = count.ByFunction
		}
		reply.Files = append(reply.Files, file)
	}
	return reply, nil
}

func newCounter(dumps string) (instructions.Counter, error) {
	if dumps != "" {
		return instructions.Callgrind(dumps)
	}
	counter, err := instructions.Hardware()
	if err != nil {
		return nil, &SkipError{Reason: "this machine offers no hardware counter: " + err.Error()}
	}
	return counter, nil
}

// goCompiler names the version of Go, and the level of the instruction set that it compiled for.
func goCompiler() string {
	name := runtime.Version()
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			if s.Key == "GOAMD64" || s.Key == "GOARM64" {
				name += " " + s.Key + "=" + s.Value
			}
		}
	}
	return name
}
