package configs

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"github.com/spf13/viper"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

//go:embed suites/*.yaml
var embedded embed.FS

// EnvPrefix starts the environment variable of each key: ENTROBENCH_SIZE_ONLY.
const EnvPrefix = "ENTROBENCH_"

var extensions = []string{".yaml", ".yml", ".toml", ".json"}

// Embedded lists the suites that ship in the binary.
func Embedded() []string {
	paths, _ := fs.Glob(embedded, "suites/*.yaml") // the pattern is well formed
	for i, path := range paths {
		paths[i] = strings.TrimSuffix(filepath.Base(path), ".yaml")
	}
	return paths
}

// EmbeddedDoc returns the first line of an embedded suite, which describes it.
func EmbeddedDoc(name string) string {
	text, _ := embedded.ReadFile("suites/" + name + ".yaml") // an unknown suite has no description
	first, _, _ := strings.Cut(string(text), "\n")
	return strings.TrimPrefix(first, "# ")
}

// Load returns the settings for one command. name is a suite file, an embedded
// suite or "". Of flags, those that were set and are named like a key count; it may be nil.
// data, if not empty, takes the place of the suite's.
func Load(name string, flags *pflag.FlagSet, data []string) (_ *Suite, err error) {
	// Parsers quote the text that they cannot read, which may be a misplaced address.
	defer func() { err = RedactError(err) }()
	s := Defaults()
	if IsAddress(name) {
		return nil, errors.New("a suite cannot be read from a URL; download it first")
	}
	if name != "" {
		if err := s.readSuite(name); err != nil {
			return nil, fmt.Errorf("suite %s: %w", name, err)
		}
	}
	if flags == nil {
		flags = new(pflag.FlagSet)
	}
	if err := s.override(flags, data); err != nil {
		return nil, err
	}
	return s.Checked()
}

func (s *Suite) readSuite(name string) error {
	if text, err := embedded.ReadFile("suites/" + name + ".yaml"); err == nil {
		return parse(text, ".yaml", s)
	}
	ext, err := formatOf(name)
	if err != nil {
		return fmt.Errorf("%w, unless it is one of: %s", err, strings.Join(Embedded(), ", "))
	}
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return errors.New("the file is empty")
	}
	if err := parse(text, ext, s); err != nil {
		return err
	}
	dir := filepath.Dir(name)
	s.DataDir, s.PluginDir, s.BuildDir = dir, dir, dir
	paths := []*string{&s.Mirror, &s.Cache, &s.Accept}
	for i := range s.PluginDirs {
		paths = append(paths, &s.PluginDirs[i])
	}
	for i := range s.Datasets {
		paths = append(paths, &s.Datasets[i].URL, &s.Datasets[i].Fallback)
	}
	for _, path := range paths {
		if *path != "" && !IsAddress(*path) {
			*path = Resolve(dir, *path)
		}
	}
	return nil
}

func formatOf(name string) (ext string, _ error) {
	ext = strings.ToLower(filepath.Ext(name))
	if !slices.Contains(extensions, ext) {
		return "", fmt.Errorf("it must be a file that ends in %s", strings.Join(extensions, " "))
	}
	return ext, nil
}

// Resolve returns path as seen from dir. A leading ~/ is the home folder.
func Resolve(dir, path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// parse reads a file's settings over those already in the struct that into points to.
func parse(text []byte, ext string, into any) error {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return err
	}
	v := viper.NewWithOptions(viper.WithDecoderRegistry(keyChecker{reflect.TypeOf(into).Elem()}))
	v.SetConfigType(ext[1:])
	if err := v.ReadConfig(bytes.NewReader(text)); err != nil {
		return errors.Unwrap(err) // without viper's "While parsing config"
	}
	return decode(v, into)
}

// override applies the environment, and then the flags.
func (s *Suite) override(flags *pflag.FlagSet, data []string) error {
	v := viper.New()
	for key, t := range overridable() {
		name := variable(key)
		if err := v.BindEnv(key, name); err != nil {
			return err
		}
		if list := os.Getenv(name); list != "" && t.Kind() == reflect.Slice {
			v.Set(key, splitList(key, list))
		}
		if f := flags.Lookup(key); f != nil && f.Changed {
			// BindPFlag would split a list at the commas within its specs.
			if list, ok := f.Value.(pflag.SliceValue); ok {
				v.Set(key, list.GetSlice())
			} else {
				v.Set(key, f.Value.String())
			}
		}
	}
	if len(data) > 0 {
		v.Set("data", data)
	}
	if v.IsSet("data") {
		s.DataDir = ""
	}
	if v.IsSet("threshold") { // it wins over a file's threshold for one direction too
		s.EncodeThreshold, s.DecodeThreshold = unset, unset
	}
	if v.IsSet("block") || v.IsSet("records") { // either takes the place of the file's other one
		s.Block, s.Records = nil, ""
	}
	if v.IsSet("plugins") {
		s.PluginDir = ""
	}
	if v.IsSet("build") {
		s.BuildDir = ""
	}
	return decode(v, s)
}

func variable(key string) string {
	return EnvPrefix + strings.ToUpper(strings.ReplaceAll(key, "-", "_"))
}

// Variables returns the settings that the environment makes, as NAME=VALUE. It leaves
// out where corpora come from, which changes no result and may hold a password.
func Variables() (set []string) {
	for _, key := range slices.Sorted(maps.Keys(overridable())) {
		if value := os.Getenv(variable(key)); value != "" && key != "mirror" && key != "cache" {
			set = append(set, RedactCommand([]string{variable(key) + "=" + value})...)
		}
	}
	return set
}

// splitList splits folders as in PATH, and specs, which hold colons, at white space.
func splitList(key, list string) []string {
	switch key {
	case "plugin-dirs":
		return filepath.SplitList(list)
	case "column":
		return strings.Split(list, ",")
	case "block", "threads":
		return []string{list}
	}
	return strings.Fields(list)
}
