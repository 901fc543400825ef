package harness

// Paths returns the files and source folders that the plugins are known to be made of, or to read.
func Paths(plugins []*Plugin) (paths []string) {
	for _, p := range plugins {
		paths = append(paths, p.code()...)
	}
	return paths
}
