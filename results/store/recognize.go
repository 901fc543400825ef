package store

import (
	"errors"
	"io"
	"io/fs"
	"os"
)

// ReadStart returns enough of a file to tell a report or a results file by.
func ReadStart(path string) ([]byte, error) {
	const length = 1024
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	start, err := io.ReadAll(io.LimitReader(file, length))
	return start, errors.Join(err, file.Close())
}

// StandardStream returns standard output or standard error, if it leads to the file.
func StandardStream(info fs.FileInfo) *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if target, err := stream.Stat(); err == nil && os.SameFile(target, info) {
			return stream
		}
	}
	return nil
}
