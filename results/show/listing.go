package show

import "slices"

// A Listing shows what a user can name.
type Listing []Entry

// An Entry is a plugin, a corpus or the like.
type Entry struct {
	Kind   string  `json:"kind"`
	Name   string  `json:"name"`
	Doc    string  `json:"doc"`
	Params []Param `json:"params,omitempty"`
}

// A Param is a parameter of an Entry.
type Param struct {
	Name     string `json:"name"`
	Default  string `json:"default,omitempty"`
	Required bool   `json:"required,omitempty"`
	Range    string `json:"range"`
	Doc      string `json:"doc"`
}

func (l Listing) sections(bool) (all []section) {
	for _, e := range l {
		i := slices.IndexFunc(all, func(s section) bool { return s.header[0] == e.Kind })
		if i < 0 {
			i, all = len(all), append(all, section{header: []string{e.Kind, ""}, words: []int{0, 1}})
		}
		all[i].rows = append(all[i].rows, []string{e.Name, e.Doc})
		for _, p := range e.Params {
			all[i].rows = append(all[i].rows, []string{"", "  " + p.Name + "=" + p.Default + " (" + p.Range + when(p.Required, ", required") + "): " + p.Doc})
		}
	}
	return all
}

func (l Listing) document() any {
	return struct {
		Schema  int     `json:"schema"`
		Entries []Entry `json:"entries"`
	}{schema, l}
}

func (l Listing) rows() any {
	type row struct {
		Kind  string `json:"kind"`
		Name  string `json:"name"`
		Doc   string `json:"doc"`
		Param Param  `json:"param_,inline"`
	}
	var rows []row
	for _, e := range l {
		rows = append(rows, row{Kind: e.Kind, Name: e.Name, Doc: e.Doc})
		for _, p := range e.Params {
			rows = append(rows, row{Kind: e.Kind, Name: e.Name, Param: p})
		}
	}
	return rows
}
