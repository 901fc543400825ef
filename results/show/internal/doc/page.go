package doc

// A Page is all that the HTML report shows. Its script only lays it out.
type Page struct {
	Deploy  Panel     `json:"deploy"`
	Views   []*View   `json:"views"`
	Changes Panel     `json:"changes"`
	Curves  Panel     `json:"curves"`
	History []*Chart  `json:"history"`
	Origins []Section `json:"origins"`
}

// A Panel is a part of the page: charts, and tables under them.
type Panel struct {
	Charts   []*Chart  `json:"charts"`
	Sections []Section `json:"sections"`
}

// Add appends a chart, unless it is empty, and sections.
func (p *Panel) Add(c *Chart, sections ...Section) {
	if len(c.Series) > 0 {
		p.Charts = append(p.Charts, c)
	}
	p.Sections = append(p.Sections, sections...)
}

// A View is one dataset of one run.
type View struct {
	Name Private `json:"name"`
	// Kind is that of the symbols, such as byte.
	Kind     string   `json:"kind"`
	Tradeoff []*Chart `json:"tradeoff"`
	Ranking  Section  `json:"ranking"`
	// Choice is nil if no coder was timed.
	Choice  *Choice   `json:"choice"`
	Limit   Panel     `json:"limit"`
	Plugins []Private `json:"plugins"`
	Files   []Private `json:"files"`
	Cells   []Cell    `json:"cells"`
}

// A Cell is one plugin on one file. Speeds are in MB/s.
type Cell struct {
	// Plugin and File are indexes into the lists of the View, which keeps a large page small.
	Plugin        int      `json:"plugin"`
	File          int      `json:"file"`
	Status        string   `json:"status"`
	Bytes         *int64   `json:"bytes,omitempty"`
	BitsPerSymbol *float64 `json:"bits,omitempty"`
	Encode        *float64 `json:"encode,omitempty"`
	Decode        *float64 `json:"decode,omitempty"`
	MemoryBytes   *int64   `json:"memory,omitempty"`
	Remark        Private  `json:"remark,omitempty"`
}

// A Choice ranks the timed coders for each stop of the link-speed control.
// Speeds are in MB/s, and times in ms for each MB of original data.
type Choice struct {
	// Coders is smallest first.
	Coders []Coder `json:"coders"`
	Links  []Link  `json:"links"`
	// Start is the index of the link that is shown first.
	Start int `json:"start"`
}

// A Coder is the part of a Choice that is the same on every link.
type Coder struct {
	Name Private `json:"name"`
	// Size is the encoded size over the original.
	Size float64 `json:"size"`
	// The speeds are the ends of their intervals.
	EncodeSpeed [2]float64 `json:"encodeSpeed"`
	DecodeSpeed [2]float64 `json:"decodeSpeed"`
	EncodeTime  float64    `json:"encodeTime"`
	DecodeTime  float64    `json:"decodeTime"`
}

// A Link is one stop of the control.
type Link struct {
	Speed float64 `json:"speed"`
	// PlainTime is that of sending the data as it is.
	PlainTime float64 `json:"plainTime"`
	// Ranking is fastest first.
	Ranking []Trip `json:"ranking"`
}

// A Trip is one coder's time to encode, transfer and decode on one link.
type Trip struct {
	// Coder is an index into Choice.Coders.
	Coder     int     `json:"coder"`
	TotalTime float64 `json:"total"`
	// Span is the interval around TotalTime.
	Span         [2]float64 `json:"span"`
	TransferTime float64    `json:"transfer"`
}
