package ide

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/manual"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lsp/internal/ide/sketch"
)

// Hover returns Markdown about what is at an offset, with its span, or "".
func (d *Document) Hover(cursor int) (markdown string, span source.Span) {
	shape := d.sketch(cursor)
	at := shape.At
	switch {
	case !shape.Comment.Empty():
		id, _, ok := d.ruleAt(shape.Comment, cursor)
		if rule := d.Linter.Rule(id.In(d.text())); ok && rule != nil {
			return titled(rule.ID, manual.Rule(rule)), id
		}
		return "", span
	case at == nil:
		return "", span
	case at.Kind == sketch.Key && !inTemplate(at):
		return aboutKey(at), at.Span
	}
	if markdown, span := d.aboutDollar(shape, cursor-at.Span.Start); markdown != "" {
		return markdown, source.Span{Start: at.Span.Start + span.Start, End: at.Span.Start + span.End}
	}
	return d.aboutValue(shape), at.Span
}

func titled(name, body string) string { return "`" + name + "`\n\n" + body }

func aboutKey(n *sketch.Node) string {
	switch slot := slotOf(n); {
	case slot.key != nil && slot.key.Name != n.Text:
		return "`" + slot.key.Alias + "` is deprecated: write `" + slot.key.Name + "`.\n\n" + manual.Key(slot.key)
	case slot.key != nil:
		return titled(slot.key.Name, manual.Key(slot.key))
	case slot.keyword.Name != "":
		return titled(slot.keyword.Name, slot.keyword.Help)
	}
	return ""
}

func (d *Document) aboutValue(shape *sketch.Sketch) string {
	text := shape.At.Text
	switch slot := slotOf(shape.At.Parent); {
	case slot.key == format.ArgumentName:
		if a := d.argumentNamed(shape.Root, text); a != nil {
			return d.describe(a)
		}
	case slot.key != nil:
		if slot.key.Type == format.Enum {
			text, _ = slot.key.Canonical(text)
		}
		if choice, ok := slot.key.Choice(text); ok {
			return titled(choice.Value, choice.Help)
		}
	case slot.keyword.Name == "type":
		for _, t := range inputschema.Types() {
			if t.Name == text {
				return titled(t.Name, t.Help)
			}
		}
	}
	return ""
}

// aboutDollar explains the $name or ${name} at an offset in the text at the cursor, in the loader's
// order: a variable that is set comes before an argument, and one that is not comes after.
func (d *Document) aboutDollar(shape *sketch.Sketch, offset int) (markdown string, span source.Span) {
	text := shape.At.Text
	var variable loader.Reference
	for reference := range loader.References(text) {
		if reference.Span.Contains(source.At(offset)) {
			variable = reference
		}
	}
	if _, isSet := d.File.Env(variable.Name); !isSet && inTemplate(shape.At) {
		name := ""
		for _, p := range python.Placeholders(text) {
			if p.Start <= offset && offset <= p.End {
				name, span = p.Name, source.Span{Start: p.Start, End: p.End}
			}
		}
		if a := d.argumentNamed(shape.Root, name); a != nil {
			return d.describe(a), span
		}
	}
	if variable.Name == "" {
		return "", span
	}
	return d.aboutVariable(variable.Name, inTemplate(shape.At)), variable.Span
}

func (d *Document) aboutVariable(name string, inTemplate bool) string {
	const when = "comes from the environment in which the action is created."
	value, isSet := d.File.Env(name)
	switch {
	case isSet && secret.IsVariable(name):
		value = strings.Repeat("*", 8)
	case !isSet && inTemplate && name != strings.ToUpper(name):
		return titled(d.shown(name), "No argument has this name. Rendering fails, unless it "+when)
	case !isSet && inTemplate:
		return titled(d.shown(name), "No argument has this name, so it "+when)
	case !isSet:
		return titled(d.shown(name), "This "+when)
	}
	return titled(d.shown(name), "This "+when+" `"+config.FileName+"` has:\n\n"+codeBlock(d.shown(name)+": "+d.shown(value)))
}
