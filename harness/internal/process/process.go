package process

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/go-plugin/runner"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/entrobench/entrobench/sdk/wire"
)

// A CPU is the core that a plugin is pinned to.
type CPU int

// AnyCPU leaves a plugin unpinned.
const AnyCPU CPU = -1

// maxReply bounds an estimator's details.
const maxReply = 32 << 20

// A Conn is a running plugin. The tests of the measuring method have fake ones.
type Conn interface {
	// Do makes the calls of f within the timeout. Its error is a Skip, a Refusal
	// or that of ctx, or else says how the process died.
	Do(ctx context.Context, timeout time.Duration, f func(context.Context, wire.PluginClient) error) error
	// Pause stops the process and all that it started, until Resume.
	Pause()
	Resume()
	// Move pins the process to another core, where the system allows that.
	Move(cpu CPU)
	// Resident is the memory that the process and its children hold, or 0 if that is not known.
	Resident() int64
	// Close ends the process and all that it started.
	Close()
}

// A Process is the Conn of a real executable.
type Process struct {
	rpc    wire.PluginClient
	client *plugin.Client
	child  *child
}

// A Skip is a plugin's word that it does not apply.
type Skip struct{ Reason string }

func (s *Skip) Error() string { return s.Reason }

// A Refusal is an error that a plugin returned, as opposed to a crash or a hang.
type Refusal struct {
	Reason string
	// Unknown says that the plugin does not have the call at all.
	Unknown bool
}

func (r *Refusal) Error() string { return r.Reason }

// A Program is how to start a plugin.
type Program struct {
	Path string
	// Dir is its working folder, or "" for the host's.
	Dir string
	// Serve is the value of wire.ServeVariable.
	Serve string
	// Threads, if not 0, takes the place of the launcher's.
	Threads int
	// Under is a tool that runs it, with the tool's arguments. The tool's time and memory are not limited as a plugin's are.
	Under []string
}

// toolSlowdown is more than valgrind slows a plugin's start.
const toolSlowdown = 20

// Start starts a plugin executable and connects to it.
func (l *Launcher) Start(ctx context.Context, program Program, cpu CPU) (Conn, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	args := append(slices.Clip(program.Under), program.Path)
	p := &Process{child: &child{cmd: exec.Command(args[0], args[1:]...), cpu: cpu, guard: l.guard, memoryLimit: l.Memory}}
	timeout := l.StartTimeout()
	if program.Under != nil {
		p.child.memoryLimit = 0
		timeout *= toolSlowdown
		// Valgrind cannot deliver the signals by which Go preempts.
		p.child.cmd.Env = append(p.child.cmd.Environ(), "GODEBUG=asyncpreemptoff=1")
	}
	p.child.cmd.Dir = program.Dir
	p.client = plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  wire.Handshake,
		Plugins:          wire.Plugins(nil),
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		AutoMTLS:         !unixSockets, // any local user can reach a TCP port
		SkipHostEnv:      true,
		UnixSocketConfig: &plugin.UnixSocketConfig{TempDir: l.sockets},
		StartTimeout:     math.MaxInt64, // we keep the time ourselves
		Logger:           hclog.NewNullLogger(),
		GRPCDialOptions:  []grpc.DialOption{grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxReply))},
		RunnerFunc: func(_ hclog.Logger, settings *exec.Cmd, _ string) (runner.Runner, error) {
			threads := strconv.Itoa(cmp.Or(program.Threads, l.Threads))
			p.child.cmd.Env = append(p.child.cmd.Environ(),
				"GOMAXPROCS="+threads,
				"OMP_NUM_THREADS="+threads,
				"TMPDIR="+l.Scratch,
				wire.ServeVariable+"="+program.Serve,
			)
			p.child.cmd.Env = append(p.child.cmd.Env, settings.Env...)
			return p.child, nil
		},
	})
	if err := p.watch(ctx, timeout, p.connect); err != nil {
		p.Close()
		return nil, fmt.Errorf("did not start: %w", err)
	}
	return p, nil
}

func (p *Process) connect(ctx context.Context) error {
	protocol, err := p.client.Client()
	if err != nil {
		if _, versions, ok := strings.Cut(err.Error(), "incompatible API version with plugin. "); ok {
			const text = "it speaks another version of the protocol (%s); build it with a matching SDK"
			return status.Errorf(codes.Unknown, text, versions)
		}
		return err
	}
	rpc, err := protocol.Dispense(wire.Service)
	if err != nil {
		return err
	}
	p.rpc = rpc.(wire.PluginClient)
	return ctx.Err()
}

// Close implements Conn.
func (p *Process) Close() {
	p.child.kill() // go-plugin would ask first, and wait for a plugin that has hung
	p.client.Kill()
}

// Pause implements Conn.
func (p *Process) Pause() {
	p.child.unseen.Store(true)
	p.child.paused.Store(true)
	p.child.signal((*group).pause)
}

// Resume implements Conn.
func (p *Process) Resume() {
	p.child.signal((*group).resume)
	p.child.paused.Store(false)
}

// Move implements Conn.
func (p *Process) Move(cpu CPU) {
	if cpu != p.child.cpu && cpu != AnyCPU {
		p.child.cpu = cpu
		p.child.signal(func(*group) { pinThreads(p.child.cmd.Process.Pid, cpu) })
	}
}

// Resident implements Conn.
func (p *Process) Resident() int64 {
	return resident(newFamily(int32(p.child.cmd.Process.Pid)).members())
}

// A Method is a method of wire.PluginClient, such as wire.PluginClient.Open.
type Method[Request, Reply any] func(wire.PluginClient, context.Context, Request, ...grpc.CallOption) (Reply, error)

// Call makes one call through Conn.Do.
func Call[Request, Reply any](
	ctx context.Context, c Conn, timeout time.Duration, m Method[Request, Reply], req Request,
) (reply Reply, err error) {
	err = c.Do(ctx, timeout, func(ctx context.Context, rpc wire.PluginClient) (err error) {
		reply, err = m(rpc, ctx, req)
		return err
	})
	return reply, err
}

// Do implements Conn.
func (p *Process) Do(ctx context.Context, timeout time.Duration, f func(context.Context, wire.PluginClient) error) error {
	return p.watch(ctx, timeout, func(ctx context.Context) error { return f(ctx, p.rpc) })
}

// watch kills the process if f takes too long, and explains any error.
func (p *Process) watch(ctx context.Context, timeout time.Duration, f func(context.Context) error) error {
	// Not a deadline: gRPC would pass that to the plugin, which could report it first.
	limited, cancel := context.WithCancel(ctx)
	defer cancel()
	go cancelAfter(limited, timeout, cancel)
	defer context.AfterFunc(limited, p.child.kill)()

	err := f(limited)
	s, fromRPC := status.FromError(err)
	switch {
	case p.child.output.flooded():
		return fmt.Errorf("flooded its output with over %d MiB", maxOutput>>20)
	case p.child.overLimit.Load():
		return fmt.Errorf("went over the memory limit of %s", humanize.IBytes(uint64(p.child.memoryLimit)))
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case limited.Err() != nil:
		return fmt.Errorf("timed out after %v; if it is only slow, raise --timeout", timeout.Round(time.Millisecond))
	case s.Code() == codes.FailedPrecondition:
		return &Skip{s.Message()}
	case fromRPC && s.Code() != codes.Unavailable && s.Code() != codes.Canceled:
		return &Refusal{Reason: shorten([]byte(s.Message())), Unknown: s.Code() == codes.Unimplemented}
	}
	return p.death(err)
}

// cancelAfter counts only the time for which the host runs. It waits in steps,
// so that a stop, as by Ctrl-Z or a suspended job, costs one step however long it is.
func cancelAfter(ctx context.Context, timeout time.Duration, cancel func()) {
	const steps = 20
	for range steps {
		select {
		case <-ctx.Done():
			return
		case <-time.After(timeout / steps):
		}
	}
	cancel()
}

func (p *Process) death(cause error) error {
	if p.child.exited == nil {
		return cause // it could not be run at all
	}
	select {
	case <-p.child.exited:
	case <-time.After(2 * time.Second):
		return fmt.Errorf("lost its connection: %w", cause)
	}
	printed := p.child.output.text()
	if crash := cmp.Or(signalCrash(printed), goCrash(printed)); crash != "" {
		return errors.New(crash)
	}
	state := p.child.cmd.ProcessState
	message := "was killed (" + state.String() + ")"
	if state.Exited() {
		message = fmt.Sprint("exited with status ", state.ExitCode())
	}
	if words := lastWords(printed); words != "" {
		message += ", last printing: " + words
	}
	return errors.New(message)
}
