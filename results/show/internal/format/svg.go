package format

import (
	"bytes"
	"io"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/entrobench/entrobench/results/show/internal/doc"
)

var svgFormat = Format{
	Name:      "svg",
	Suits:     hasPage,
	Write:     writeSVG,
	recognize: startsWith(`<\?xml .*\n` + commentMark),
}

func writeSVG(w io.Writer, d doc.Document) error {
	image, err := drawImage(d.Page(), func(width, height vg.Length) vg.CanvasWriterTo {
		return vgsvg.New(width, height)
	})
	if err != nil {
		return err
	}
	// The mark goes after the XML declaration, which must come first.
	_, err = w.Write(bytes.Replace(image, []byte("?>\n"), []byte("?>\n"+commentMark), 1))
	return err
}
