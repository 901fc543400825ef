package format

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/entrobench/entrobench/results/show/internal/doc"
)

var pngFormat = Format{
	Name:      "png",
	Suits:     hasPage,
	Write:     writePNG,
	recognize: isMarkedPNG,
}

const (
	// pngMark is the type and the data of a text chunk.
	pngMark = "tEXtSoftware\x00" + mark
	// pngHeaderSize covers the signature and the IHDR chunk, which must come first.
	pngHeaderSize = 33
)

func writePNG(w io.Writer, d doc.Document) error {
	image, err := drawImage(d.Page(), func(width, height vg.Length) vg.CanvasWriterTo {
		return vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(150))}
	})
	if err != nil {
		return err
	}
	_, err = w.Write(markPNG(image))
	return err
}

func markPNG(image []byte) []byte {
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(pngMark)-len("tEXt")))
	chunk = append(chunk, pngMark...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE([]byte(pngMark)))
	return slices.Insert(image, pngHeaderSize, chunk...)
}

func isMarkedPNG(start []byte) bool {
	return bytes.HasPrefix(start, []byte("\x89PNG")) && bytes.Contains(start, []byte(pngMark))
}
