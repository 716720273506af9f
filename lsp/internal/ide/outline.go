package ide

import (
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lsp/internal/ide/sketch"
)

// Heading is a key of the action, an argument, or a property of its inputs.
type Heading struct {
	Name, Detail string
	IsArgument   bool
	// Extent covers it with its whole value, and NameSpan only its name.
	Extent, NameSpan source.Span
	Children         []Heading
}

// Outline returns the file's keys. It works while the file does not parse.
func (d *Document) Outline() []Heading {
	return d.keyHeadings(d.root(), d.File.MaskedSource())
}

// keyHeadings takes the values from the masked text, since only its key may show that one is a secret.
func (d *Document) keyHeadings(mapping *sketch.Node, masked string) (headings []Heading) {
	for _, n := range mapping.Each(sketch.Key) {
		heading := Heading{Name: d.shown(n.Text), Extent: n.Extent(), NameSpan: n.Span}
		if value := n.Value(); value != nil && !value.Block {
			heading.Detail = message.Brief(d.shown(value.Span.In(masked)))
		}
		switch d.slotOf(n).key {
		case format.Arguments:
			heading.Children = d.argumentHeadings(n)
		case format.InputsSchema:
			heading.Children = d.keyHeadings(n.Child("properties"), masked)
		}
		if heading.Name != "" {
			headings = append(headings, heading)
		}
	}
	return headings
}

func (d *Document) argumentHeadings(list *sketch.Node) (headings []Heading) {
	for _, item := range list.Each(sketch.Item) {
		a := sketchedArgument(item)
		if name := d.shown(a.name()); name != "" {
			headings = append(headings, Heading{
				Name: name, Detail: a.signature(), IsArgument: true,
				Extent: item.Extent(), NameSpan: valueOf(item, format.ArgumentName).Span,
			})
		}
	}
	return headings
}
