package loader

import (
	"iter"

	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/source"
)

// Placeholder is a $name or ${name} that rendering will try to fill in.
// Its offsets are in the Text of In.
type Placeholder struct {
	python.Placeholder
	In *Value
}

// Templates yields the values that load and have their placeholders filled in.
func (f *File) Templates() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		if f.Top == nil {
			return
		}
		for _, field := range f.Top.Fields {
			if field.Key.Templated && field.Loads() && !yield(field) {
				return
			}
		}
	}
}

// Placeholders returns the placeholders that are left after ${VAR} is substituted.
func (f *File) Placeholders() []Placeholder {
	if f.placeholders == nil {
		f.placeholders = []Placeholder{}
		for value := range f.Templates() {
			for _, placeholder := range python.Placeholders(value.Text) {
				if !placeholder.Braced || !f.IsSecret(placeholder.Name) {
					f.placeholders = append(f.placeholders, Placeholder{placeholder, value})
				}
			}
		}
	}
	return f.placeholders
}

// NameRange returns the offsets of the name alone, without the "$" and the braces.
func (p Placeholder) NameRange() source.Span {
	if p.Braced {
		return source.Span{Start: p.Start + len("${"), End: p.End - len("}")}
	}
	return source.Span{Start: p.Start + len("$"), End: p.End}
}

// Written returns the placeholder as it is written in the text.
func (p Placeholder) Written() string { return p.In.Text[p.Start:p.End] }
