//go:build !amd64 || noasm

package cm

var dot, train, predict, update = dotPortable, trainPortable, predictPortable, updatePortable
