package coder

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/entrobench/entrobench/sdk/wire"
)

func copyAll(dst, src []byte) ([]byte, error) { return append(dst, src...), nil }

// load readies the timing of a coder that copies three blocks.
func load(t *testing.T) (_ *Rotation, actual string) {
	t.Helper()
	dir := t.TempDir()
	input, expected, actual := filepath.Join(dir, "in"), filepath.Join(dir, "expected"), filepath.Join(dir, "actual")
	if err := os.WriteFile(input, []byte("aaabbbccc"), 0o600); err != nil {
		t.Fatal(err)
	}
	req := &wire.CodeRequest{BlockSize: 3, Input: []byte(input), Output: []byte(expected)}
	if _, err := new(Pass).Code(copyAll, req); err != nil {
		t.Fatal(err)
	}
	r, err := Load(&wire.LoadRequest{BlockSize: 3, Files: []*wire.LoadRequest_File{{Input: []byte(input), Expected: []byte(expected), Actual: []byte(actual)}}})
	if err != nil {
		t.Fatal(err)
	}
	return r, actual
}

func TestWrongBlockIsFoundAndWrittenOut(t *testing.T) {
	for lost, want := range map[string]string{"": "", "aaa": "\x00\x03bbb\x03ccc", "ccc": "\x03aaa\x03bbb\x00"} {
		r, actual := load(t)
		code := func(dst, src []byte) ([]byte, error) {
			if string(src) == lost {
				return dst, nil
			}
			return copyAll(dst, src)
		}
		reply, err := r.Time(code, &wire.TimeRequest{MinPasses: 1})
		if err == nil {
			err = r.Compare(code, reply)
		}
		if got, _ := os.ReadFile(actual); err != nil || reply.Files[0].Differs != (lost != "") || string(got) != want {
			t.Errorf("without %q: %v, %q, %v", lost, reply, got, err)
		}
	}
}

func TestRoomThatACoderMakesIsKept(t *testing.T) {
	r, _ := load(t)
	const room = 1 << 20
	cramped := 0
	_, err := r.Time(func(dst, src []byte) ([]byte, error) {
		if cap(dst) < room {
			cramped++
		}
		return append(slices.Grow(dst, room), src...), nil
	}, &wire.TimeRequest{MinPasses: 5})
	if err != nil || cramped != 1 {
		t.Errorf("%d calls lacked room, %v", cramped, err)
	}
}
