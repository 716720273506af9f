package compat

import (
	"crypto/sha256"
	"fmt"
	"io"
	"slices"

	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/order"
)

// digest is equal for two keywords that say the same, whatever their annotations and however their references
// are spelt. The keyword "" stands for the whole subschema.
func (d *schemaDiff) digest(s subschema, keyword string) string {
	key := place{s.Part, keyword}
	if d.digests[key] == "" {
		hash := sha256.New()
		w := digestWriter{hash, d, map[*inputschema.Part]int{}}
		if keyword == "" {
			w.subschema(s)
		} else if s.Applied(keyword) != nil {
			w.keyword(s, keyword)
		}
		d.digests[key] = string(hash.Sum(nil))
	}
	return d.digests[key]
}

type digestWriter struct {
	io.Writer
	diff *schemaDiff
	// targets numbers what references have led to, so that each is written once.
	targets map[*inputschema.Part]int
}

func (w digestWriter) write(values ...any) { _, _ = fmt.Fprintf(w, "%#v", values) }

func (w digestWriter) subschema(s subschema) {
	w.diff.steps++
	if !s.IsChecked() {
		w.write(loader.Data(s.Node, s.version.reader.ExpandAll))
		return
	}
	for _, keyword := range s.keywords() {
		w.keyword(s, keyword)
	}
	w.write("end")
}

func (w digestWriter) keyword(s subschema, keyword string) {
	w.write(keyword)
	isOfOther := func(e inputschema.Edge) bool { return e.Keyword.Name != keyword }
	edges := slices.DeleteFunc(slices.Clone(s.Edges), isOfOther)
	if len(edges) == 0 || keyword == "dependencies" {
		data := s.data(keyword)
		// The order of types, names or choices means nothing.
		if list, isList := data.([]any); isList && keyword != "const" {
			data = slices.Sorted(slices.Values(each(list, identity)))
		}
		w.write(data)
	}
	order.By(edges, inputschema.Edge.Name)
	for _, e := range edges {
		target := subschema{e.To, s.version}
		if e.Keyword.IsReference() {
			w.reference(target)
		} else {
			w.write(e.Name())
			w.subschema(target)
		}
	}
}

// reference writes what a reference leads to, or only its number if it has been written before.
func (w digestWriter) reference(target subschema) {
	if number, isWritten := w.targets[target.Part]; isWritten {
		w.write(number)
		return
	}
	w.targets[target.Part] = len(w.targets)
	w.subschema(target)
}
