//go:build !amd64 || noasm

package cm

func fetch(*table, []uint64, uint64) {}

var find, mix, learn = findPortable, mixPortable, learnPortable
