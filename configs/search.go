package configs

// A Family is one compressor's settings that the pick command tries, from the fastest to encode to the slowest.
type Family struct {
	Usual
	// Far is the same with a long window, and Primed with a trained dictionary. Either may be "".
	Far, Primed string
}

// Families lists the compressors that people deploy. One that this machine lacks, and that has no Go port, is left out.
var Families = []Family{
	{
		Usual:  Usual{"zstd:level=[-20;-7;-4;-2;-1;1..19;22]", "go-zstd:level=1..4"},
		Far:    "zstd:level=[-1;1..12;16;19],long=true",
		Primed: "zstd:level=[-7;-2;1..13;16;19],dict=train",
	},
	{Usual: Usual{"lz4:level=[-16;-4;1;3;4;6;9;12]", "go-lz4:level=[0;1;9]"}, Primed: "lz4:level=[-4;1;3;9],dict=train"},
	{Usual: Usual{"snappy", "go-snappy"}},
	{Usual: Usual{"brotli:level=0..11,window=24", "go-brotli:level=0..11,window=24"}},
	{Usual: Usual{"xz:level=[0..4;6;9]", "go-xz"}},
	{Usual: Usual{"bzip2", "go-bzip2"}},
	{Usual: Usual{"gzip:level=[1;4;6;9]", "go-gzip:level=[1;6;9]"}, Primed: "gzip:level=[1;6;9],dict=train"},
	{Usual: Usual{Spec: "libdeflate:level=[1;3;6;9;12]"}},
	{Usual: Usual{Spec: "isal:level=0..3"}},
	{Usual: Usual{Spec: "lzo:level=[1;9]"}},
	{Usual: Usual{Spec: "bzip3"}},
}

// FirstTried holds the levels that are tried before all others, by plugin, so that a short search has the likely answers.
var FirstTried = map[string][]string{"zstd": {"1", "3", "9"}, "lz4": {"1"}}

// Scout is a fast coder that tries filters for all the others, and FarScout one that tries long windows.
var (
	Scout    = Usual{"zstd:level=3", "go-zstd:level=2"}
	FarScout = Usual{Spec: "zstd:level=2,long=true"}
)

// Filters lists the chains that the Scout tries.
var Filters = []string{
	"x86", "delta1", "delta2", "delta4", "delta8",
	"shuffle2", "delta2+shuffle2", "shuffle2+delta1", "bitshuffle2", "delta2+bitshuffle2",
	"shuffle4", "delta4+shuffle4", "shuffle4+delta1", "xor4+shuffle4", "bitshuffle4", "delta4+bitshuffle4",
	"shuffle8", "delta8+shuffle8", "shuffle8+delta1", "xor8+shuffle8", "bitshuffle8", "delta8+bitshuffle8",
}

// StrongModel shows how much is left to gain.
const StrongModel = "cm:level=strong"
