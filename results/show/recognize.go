package show

// A report can be told by its first bytes. That lets an export replace an earlier
// one and no other file, and keeps reports out of the data.

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"
)

const (
	mark = "entrobench report"
	// commentMark is invisible in Markdown and SVG.
	commentMark = "<!-- " + mark + " -->\n"
	// pngMark is the type and the data of a text chunk.
	pngMark = "tEXtSoftware\x00" + mark
	// pngHeaderSize covers the signature and the IHDR chunk, which must come first.
	pngHeaderSize = 33
)

// reportStart has a line for each text format.
var reportStart = regexp.MustCompile(`^(?:` + strings.Join([]string{
	mark + `\n`, // an exported table
	`(?:<\?xml .*\n)?` + commentMark,
	`\{\n  "schema": \d+,\n  "(?:run|cells|passed|entries|header)": `,
	`<\?xml .*\n<testsuites>\n  <testsuite name="entrobench"`,
	`<!doctype html>\n(?:<.*\n)*<title>` + mark + `</title>`,
	// The columns of a run or several, a comparison, a check, a curve and a listing.
	`(?:run,)?plugin,spec,file,dataset,`,
	`plugin,file,symbol_kind,block,outcome,`,
	`verdict,plugin,file,metric,`,
	`plugin,file,x_name,y_name,`,
	`kind,name,doc,param_name,`,
}, "|") + `)`)

// IsReport reports whether a file that starts with these bytes came from Export.
// A kilobyte is enough. The bench formats are results files, and no reports.
func IsReport(start []byte) bool {
	if bytes.HasPrefix(start, []byte("\x89PNG")) {
		return bytes.Contains(start, []byte(pngMark))
	}
	// Git may have changed the line ends of a committed report.
	return reportStart.Match(bytes.ReplaceAll(start, []byte("\r\n"), []byte("\n")))
}

// Export returns the content of a file that shows s in one of its Formats.
func Export(name string, s Subject) ([]byte, error) {
	var content bytes.Buffer
	if name == "table" {
		content.WriteString(mark + "\n\n") // plain text has no place to hide it
	}
	err := Write(&content, name, s)
	return content.Bytes(), err
}

// markSVG adds a comment after the XML declaration, which must come first.
func markSVG(image []byte) []byte {
	return bytes.Replace(image, []byte("?>\n"), []byte("?>\n"+commentMark), 1)
}

func markPNG(image []byte) []byte {
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(pngMark)-len("tEXt")))
	chunk = append(chunk, pngMark...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE([]byte(pngMark)))
	return slices.Insert(image, pngHeaderSize, chunk...)
}
