package configs

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"
)

// checkNothingDropped refuses the settings that viper's decoders pass over in
// silence: a second YAML document, and the first of two equal keys in JSON.
func checkNothingDropped(text []byte, format string) error {
	switch format {
	case "yaml", "yml":
		return checkOneDocument(text)
	case "json":
		_, err := jsontext.NewDecoder(bytes.NewReader(text)).ReadValue()
		return err
	}
	return nil
}

func checkOneDocument(text []byte) error {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for i := 0; ; i++ {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		empty := document.Content[0].ShortTag() == "!!null"
		if i > 0 && !empty {
			return fmt.Errorf("line %d starts another YAML document; a suite is one, so remove the ---", document.Line)
		}
	}
}
