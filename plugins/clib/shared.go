package clib

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/entrobench/entrobench/plugins/internal/dl"
	"github.com/entrobench/entrobench/sdk"
	"github.com/entrobench/entrobench/sdk/dictionary"
	"github.com/entrobench/entrobench/sdk/frame"
	"github.com/entrobench/entrobench/sdk/spec"
)

// Shared returns the plugin of a library that has the interface of
// sdk/c/entrobench.h. It is named after its file: libmine.so is "mine".
//
// A library that cannot be used gives a plugin that refuses to open, which is
// how the reason reaches the user.
func Shared(path string) sdk.Encoder {
	stem, _, _ := strings.Cut(filepath.Base(path), ".")
	e := sdk.Encoder{Name: cmp.Or(strings.TrimPrefix(stem, "lib"), "lib"), Doc: "a shared library", MaxInput: maxLength, Foreign: true}
	x, err := loadExports(path)
	if err != nil {
		e.Params = []sdk.Param{{Name: spec.Others, Type: spec.Text}}
		e.New = func(sdk.Params) (sdk.Codec, error) { return nil, err }
		return e
	}
	implementation := filepath.Base(path)
	if x.version != 0 {
		e.Version = x.version.Text()
		implementation += " " + e.Version
	}
	e.Params = x.params
	if x.prime != 0 {
		e.DictionarySize = usualDictionary
	}
	e.New = func(p sdk.Params) (sdk.Codec, error) { return x.newInstance(p, implementation) }
	return e
}

// usualDictionary suits most coders of the LZ77 kind. dict-size= gives another.
const usualDictionary = 64 << 10

// exports holds a library's functions. All but the first two may be 0.
type exports struct {
	encode, decode               dl.Func
	open, bound, length, version dl.Func
	prime, train                 dl.Func
	params                       []sdk.Param
	// files are the library and those that it brought in.
	files []string
}

func loadExports(path string) (*exports, error) {
	l, err := openPath(path)
	if err != nil {
		return nil, err
	}
	x := &exports{
		files:   l.Loaded,
		encode:  l.Func("entrobench_encode"),
		decode:  l.Func("entrobench_decode"),
		open:    l.Optional("entrobench_open"),
		bound:   l.Optional("entrobench_bound"),
		length:  l.Optional("entrobench_length"),
		version: l.Optional("entrobench_version"),
		prime:   l.Optional("entrobench_dictionary"),
		train:   l.Optional("entrobench_train"),
	}
	if err := l.Missing(); err != nil {
		return nil, fmt.Errorf("the library %w. Check its spelling. C++ must include entrobench.h, and Rust needs #[no_mangle]", err)
	}
	if declare := l.Optional("entrobench_params"); declare != 0 {
		if x.params, err = parseParams(declare.Text()); err != nil {
			return nil, fmt.Errorf("entrobench_params: %w", err)
		}
	}
	if len(x.params) > 0 && x.open == 0 {
		return nil, errors.New("the library declares parameters, and does not export entrobench_open to take them")
	}
	return x, nil
}

// An instance is a user's library with its state.
type instance struct {
	oneShot
	implementation string
	exports        *exports
	state          uintptr
	// These live as long as the instance, since the library may keep their addresses.
	values     []int64
	dictionary []byte
}

func (x *exports) newInstance(p sdk.Params, implementation string) (sdk.Codec, error) {
	in := &instance{implementation: implementation, exports: x, values: paramValues(x.params, p)}
	if x.open != 0 {
		if err := in.open(x.open); err != nil {
			return nil, err
		}
	}
	in.encode = in.callOf("entrobench_encode", x.encode)
	in.decode = in.callOf("entrobench_decode", x.decode)
	in.bound = func(n int) int { return 2*n + 1024 }
	if x.bound != 0 {
		in.bound = func(n int) int { return int(min(x.bound.Direct(in.state, uintptr(n), 0, 0, 0, 0), 2*maxLength)) }
	}
	if x.length != 0 {
		in.length = func(stream []byte) (int, error) {
			return checkLength(x.length.Direct(in.state, dl.Bytes(stream), dl.Size(stream), 0, 0, 0))
		}
	}
	return in, nil
}

// open passes NULL if there are no parameters. A library whose entrobench_params
// is misspelt then fails, where it would have read a value that nobody gave.
func (in *instance) open(open dl.Func) error {
	var values uintptr
	if len(in.values) > 0 {
		values = dl.Pointer(&in.values[0])
	}
	in.state = open.Call(values)
	switch {
	case in.state == 0 && values == 0:
		return errors.New("entrobench_open returned NULL. It was given NULL, since the library exports no entrobench_params")
	case in.state == 0:
		return errors.New("entrobench_open returned NULL")
	}
	return nil
}

func checkLength(result uintptr) (int, error) {
	if result > maxLength { // a negative one too
		return 0, fmt.Errorf("%w: entrobench_length returned %d", frame.ErrDamaged, int64(result))
	}
	return int(result), nil
}

func (in *instance) callOf(name string, f dl.Func) call {
	return func(dst, src []byte) (int, error) {
		n := int(f.Direct(in.state, dl.Bytes(src), dl.Size(src), dl.Bytes(dst), dl.Size(dst), 0))
		switch {
		case n < 0:
			return 0, fmt.Errorf("%s returned the error %d, with n = %d and cap = %d", name, n, len(src), len(dst))
		case n > len(dst):
			return 0, fmt.Errorf("%s returned %d, which is more than its cap of %d", name, n, len(dst))
		}
		return n, nil
	}
}

// Prime implements sdk.Primer.
func (in *instance) Prime(dictionary []byte) error {
	in.dictionary = dictionary
	if status := int(in.exports.prime.Call(in.state, dl.Bytes(dictionary), dl.Size(dictionary))); status < 0 {
		return failure("entrobench_dictionary", status)
	}
	return nil
}

// Train implements sdk.Trainer.
func (in *instance) Train(records [][]byte, size int) ([]byte, error) {
	if in.exports.train == 0 {
		return dictionary.Train(records, size)
	}
	trained, n := trainWith(records, size, func(trained, text []byte, lengths uintptr) uintptr {
		return in.exports.train.Call(in.state, dl.Bytes(text), lengths, uintptr(len(records)), dl.Bytes(trained), dl.Size(trained))
	})
	if n > uintptr(size) { // a negative one too
		return nil, failure("entrobench_train", int(n))
	}
	return trained[:n], nil
}

// Implementation implements sdk.Versioned.
func (in *instance) Implementation() string { return in.implementation }

// Files implements sdk.Dependent.
func (in *instance) Files() []string { return in.exports.files }

// Guard implements sdk.Guarder.
func (in *instance) Guard() {
	in.encode, in.decode = guarded(in.encode), guarded(in.decode)
	if length := in.length; length != nil {
		read := guarded(func(_, stream []byte) (int, error) { return length(stream) })
		in.length = func(stream []byte) (int, error) { return read(nil, stream) }
	}
}
