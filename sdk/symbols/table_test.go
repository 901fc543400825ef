package symbols

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestTablesAsPeopleSaveThem(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("id\tv\r\na\t1.5\r\nb\t-0.25\r\nc\t1200\r\n")
	for text, column := range map[string]string{
		"1.5\n-0.25\n1200":                    "",
		"1.5\r-.25\r1.2e3\r":                  "",
		"\ufeffv\r\n1,5\r\n−0,25\r\n1200\r\n": "",
		wide:                                  "",
		"Heights, 2024\n\nid,v\n1,1.5\n2,\n3,-0.25\n,\n4,NA\n5,\"1,200.00\"\n":          "V",
		"sep=;\nid;v\n1;1,5\n2;-0,25\n3;1.200,0\n":                                      "2",
		"id,v\na,\"1,5\"\nb,\"-0,25\"\nc,\"1 200\"\n":                                   "",
		"# from a logger\n  t    v\n  1  1.5\n# pause\n  2 -0.25\n  3 1200\n":           "v",
		"v;w\n1.5;7;\n-0.25;8;\n1200;9;\n":                                              "v",
		"# v w\n1.5 7 \n-0.25 8 \n1200 9 \n":                                            "v",
		"name v\na 1,5\nb -0,25\nc 1200,0\n# end\n":                                     "",
		"when,v\n2024-01-01 12:00,1.5\n2024-01-01 13:00,-0.25\n2024-01-01 14:00,1200\n": "",
		"v,note\n1.5,\"two\nlines\"\n-0.25,6\" pipe\n1200,\n":                           "",
		"id,v\n,m\na,1.5\nb,-0.25\nc,1200\nTotal,1201.250\n":                            "v",
		"1 1,5\n2 -0,25\n3 1200\n":                                                      "2",
		"\"v\" \"w\"\n\"1\" 1.5 7\n\"2\" -0.25 8\n\"3\" 1200 9\n":                       "v",
	} {
		table, err := Layout{Columns: strings.Fields(column)}.Read([]byte(text))
		if err != nil || !slices.Equal(table.Cells, []int64{150, -25, 120000}) || table.Places != 2 {
			t.Errorf("%q: %+v, %v", text, table, err)
		}
	}
}

func TestUnclearTablesAreNotGuessedAt(t *testing.T) {
	for text, want := range map[string]string{
		"1,5\n2,5\n":                           "one number or two",
		"id;v\na;1,234\nb;2,500\n":             "line 2: the comma in \"1,234\"",
		"a,b\n1,2\n3,4\n":                      "2 columns hold numbers (a, b)",
		"v\n1.5\n2.5\noops\n3\n4\n":            `line 4, column 1: "oops"`,
		"1.2x\n2\n3\n":                         `line 1, column 1: "1.2x"`,
		"id,v\na,1\nb,2,5\nc,3\n":              "line 3 has more fields",
		"id;v\na;1.5\nb;2,5\nc;3.5\n":          `line 3, column 2: "2,5"`,
		"v,n\n1,x\n2,x\n3,x\n4,\"about\n5,x\n": "line 5 has a quote",
		"v\n5\n1 200\n7\n8\n9\n":               "line 3 has 2 fields",
		"v\n<0.1\n2\n3\n4\n":                   `line 2, column 1: "<0.1"`,
		"no\nnumbers\n":                        "no column",
		"1e-20\n1e20\n":                        "coarser --precision",
		"v\n1\n\xe9\n":                         "offset 4",
	} {
		if _, err := (Layout{}).Read([]byte(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestCellsAreClosedOnTheLeft(t *testing.T) {
	table, err := Layout{Columns: []string{"b", "a"}, Precision: "0.1"}.Read([]byte("a,b\n0.29,-0.01\n0.3,\n-0.2,7\n"))
	if err != nil || !slices.Equal(table.Cells, []int64{-1, 2, 70, -2}) {
		t.Errorf("%+v, %v", table, err)
	}
}

func FuzzTable(f *testing.F) {
	f.Add("t\n\na;b\n1,5;2\n-3e2;\n")
	f.Add("1 2\n\"3\" 4\n")
	f.Fuzz(func(t *testing.T, text string) {
		if table, err := (Layout{Columns: []string{AllColumns}}).Read([]byte(text)); err == nil && table.Len()%table.Columns != 0 {
			t.Fatalf("%+v", table)
		}
	})
}
