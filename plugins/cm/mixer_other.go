//go:build !amd64 || noasm

package cm

var dot, train = dotPortable, trainPortable
