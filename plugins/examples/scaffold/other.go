package scaffold

import (
	"bytes"
	"os/exec"
	"path"
	"runtime"
	"strings"

	"github.com/entrobench/entrobench/sdk/c"
	"github.com/entrobench/entrobench/sdk/python"
)

func cProject(name, dir string, _ Options) (*Project, error) {
	return &Project{
		Source: name + ".c", Plugin: "lib" + name + ".so", Build: []string{"make", "-C", dir},
		files: template("c", name).with(files{"entrobench.h": c.Header}),
	}, nil
}

func rustProject(name, dir string, _ Options) (*Project, error) {
	// A crate's name has no dash, and starts with a letter.
	name = strings.ReplaceAll(name, "-", "_")
	if name[0] <= '9' {
		name = "coder_" + name
	}
	ending := ".so"
	if runtime.GOOS == "darwin" {
		ending = ".dylib"
	}
	return &Project{
		Source: "src/lib.rs", Plugin: "target/release/lib" + name + ending,
		Build: []string{"cargo", "build", "--release", "--manifest-path", path.Join(dir, "Cargo.toml")},
		files: template("rust", name),
	}, nil
}

func pythonProject(name, dir string, o Options) (*Project, error) {
	p := &Project{Source: "plugin.py", Plugin: "plugin.py", files: template("python-"+o.Kind, name).with(read(python.Helper))}
	p.files["requirements.txt"] = []byte("grpcio\nprotobuf\n")
	p.files[".gitignore"] = []byte("__pycache__/\n")
	// The system's packages are for the system's Python, which need not be the first on the PATH.
	const usual, system = "/usr/bin/env python3", "/usr/bin/python3"
	switch {
	case hasGRPC("python3"):
	case hasGRPC(system):
		p.files[p.Source] = bytes.Replace(p.files[p.Source], []byte(usual), []byte(system), 1)
	default:
		p.Advice = "It needs grpcio and protobuf: python3 -m pip install -r " + path.Join(dir, "requirements.txt")
	}
	return p, nil
}

func hasGRPC(interpreter string) bool {
	return exec.Command(interpreter, "-c", "import grpc, google.protobuf").Run() == nil
}
