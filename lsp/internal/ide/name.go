package ide

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lsp/internal/ide/sketch"
)

// Name is a place that names an action, an actor, a profile, or an argument of an action.
type Name struct {
	// Kind and Text say what is named, or whose argument it is.
	Kind     Kind
	Text     string
	Argument string
	Span     source.Span
	// IsVerbatim says that Span holds just the name, with no quote, escape or variable, so that it can be replaced.
	IsVerbatim bool
}

// NameAt returns the name at an offset that another file may define or use.
// SymbolAt finds an action's own arguments.
func (d *Document) NameAt(cursor int) (Name, bool) {
	for _, name := range d.Names() {
		if name.Span.Contains(source.At(cursor)) {
			return name, true
		}
	}
	return Name{}, false
}

// OwnName returns the name that an action, an actor or a profile defines. It works while the file does not parse.
func (d *Document) OwnName() (Name, bool) {
	if value := valueOf(d.root(), format.Name); value != nil {
		return d.ownNameAt(value), true
	}
	return Name{}, false
}

// ownNameAt prefers the name as it loads, since the sketch knows nothing of aliases, block text or stripped spaces.
func (d *Document) ownNameAt(value *sketch.Node) Name {
	name := d.nameOf(d.Kind, value)
	if loaded := d.File.Top.Loaded(format.Name); loaded != nil && loaded.Text != name.Text {
		name.Text = loaded.Text
		name.IsVerbatim = false
	}
	return name
}

// Names returns the names that the document defines and uses.
func (d *Document) Names() (names []Name) {
	switch d.Kind {
	case Caller:
		return d.namesInCalls()
	case Other, Config, Untitled:
		return nil
	}
	for _, node := range d.root().Each(sketch.Key) {
		key := format.ActionKeys.Lookup(node.Text)
		value := node.Value()
		switch {
		case key == nil || value == nil:
		case key == format.Name:
			names = append(names, d.ownNameAt(value))
		case d.Kind != Action: // an actor's or a profile's other keys are its own
		case key == format.AutomationProfile:
			names = append(names, d.nameOf(Profile, value))
		case key.IsActor():
			names = append(names, d.nameOf(Actor, value))
		}
	}
	return names
}

func (d *Document) nameOf(kind Kind, value *sketch.Node) Name {
	isVerbatim := !value.Block && !strings.ContainsAny(value.Text, "$*\\\n")
	return Name{Kind: kind, Text: d.File.Expand(value.Text), Span: value.Span, IsVerbatim: isVerbatim}
}
