package sdk

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/entrobench/entrobench/sdk/wire"
)

// Launched reports whether entrobench started this process as a plugin, for a
// program that has other jobs too.
func Launched() bool {
	return os.Getenv(wire.Handshake.MagicCookieKey) == wire.Handshake.MagicCookieValue
}

// Serve offers the plugins to the host until the host ends the process.
func Serve(plugins ...Plugin) {
	if !Launched() {
		fmt.Fprintf(os.Stderr, "This is an entrobench plugin. Run it with: entrobench run -p %s\n", os.Args[0])
		os.Exit(2)
	}
	// A program that the plugin starts, entrobench included, is not a plugin.
	forgetCookie := func() {
		_ = os.Unsetenv(wire.Handshake.MagicCookieKey)
		_ = os.Unsetenv(wire.ServeVariable)
	}
	// go-plugin reroutes both streams through gRPC, which loses a plugin's last
	// words when it exits. The host reads the real ones.
	stdout, stderr := os.Stdout, os.Stderr
	setUp := sync.OnceFunc(func() { os.Stdout, os.Stderr = stdout, stderr; forgetCookie() })

	s := &server{}
	for _, p := range plugins {
		s.offers = append(s.offers, p.offers()...)
	}
	intercept := func(ctx context.Context, req any, _ *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (any, error) {
		setUp()
		reply, err := handle(ctx, req)
		return reply, toStatus(err)
	}
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig: wire.Handshake,
		Plugins:         wire.Plugins(s),
		Logger:          hclog.New(&hclog.LoggerOptions{Level: hclog.Error}),
		GRPCServer: func(opts []grpc.ServerOption) *grpc.Server {
			return grpc.NewServer(append(opts, grpc.UnaryInterceptor(intercept))...)
		},
	})
}

// toStatus keeps a plugin's own errors apart from those of the transport,
// whatever they wrap.
func toStatus(err error) error {
	if skip, ok := errors.AsType[*SkipError](err); ok {
		return status.Error(codes.FailedPrecondition, skip.Reason)
	}
	if err != nil {
		return status.Error(codes.Unknown, err.Error())
	}
	return nil
}
