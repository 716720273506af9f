package rules

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/schema"
)

var wrongType = &lint.Rule{
	ID: "wrong-type", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A value of a type that its key does not take",
		Why: "The loader does not turn numbers, booleans or dates into text. It reads YAML 1.1, " +
			"where `no` is a boolean, `12:30` is a number, and a list item with a colon in it is a mapping.",
		Bad:  "schema_version: 1\ninvariants:\n  - Coverage: at least 90%",
		Good: "schema_version: \"1\"\ninvariants:\n  - \"Coverage: at least 90%\"",
		Fix: "Safe: quotes a scalar or a `Label: text` invariant, unless the label may be a key of the action " +
			"or heads other items, and expands an argument written as `name:type:required[:description]`. " +
			"In brackets, what may be a part of a sentence that commas split is left to you. " +
			"Unsafe: makes a list block text or a pattern, text a list or a mapping of arguments a list, " +
			"or fills in the default.",
	},
	Check: func(p *lint.Pass) {
		for v := range judged(p, loader.WrongType) {
			if lostItsContent(p, v) {
				continue
			}
			d := lint.Problem{
				Span: v.Span(), Subject: v.Key.Name,
				Cause: nameOf(v) + " must be " + wanted(v) + ", but " + readAs(v),
			}
			d.Help, d.Fixes = typeRemedy(p, v)
			p.Report(d)
		}
	},
}

// wanted names the type that v must have.
func wanted(v *loader.Value) string {
	switch {
	case v.Role == loader.Whole:
		return v.Key.Type.String()
	case v.Key == format.Arguments:
		return "a mapping"
	}
	return "text"
}

// readAs says what YAML makes of v.
func readAs(v *loader.Value) string {
	switch node := v.Node; {
	case node.Span.Empty():
		return "it is empty, which YAML reads as null"
	case node.Kind == yamltree.String:
		return "it is the text " + message.Quote(v.Text)
	case node.Kind == yamltree.Bool:
		return fmt.Sprintf("YAML reads %s as the boolean %t", message.Brief(node.Text), node.Bool())
	case node.Kind == yamltree.Int && strings.Contains(node.Text, ":") && node.Int().IsInt64():
		return fmt.Sprintf("YAML reads %s as the integer %d", message.Brief(node.Text), node.Int())
	case node.IsScalar():
		return "YAML reads " + message.Brief(node.Text) + " as " + node.Kind.String()
	}
	return "YAML reads it as " + v.Node.Kind.String()
}

// typeRemedy returns the help and the fixes for a value of the wrong type.
func typeRemedy(p *lint.Pass, v *loader.Value) (help string, fixes []lint.Fix) {
	key, node := v.Key, v.Node
	first := node // what is written first in the value
	if len(node.Pairs) > 0 {
		first = node.Pairs[0].Key
	}
	wantsList := key.Type == format.ArgumentList || key.Type == format.TextList
	spaceAfterDash := source.OddSpaceAt(strings.TrimPrefix(first.Text, "-"))
	switch {
	case v.Role == loader.Item && key == format.Arguments:
		return argumentItemRemedy(p, v)
	case node.Span.Empty():
		return emptyRemedy(p, v)
	case v.Role != loader.Whole:
		return textRemedy(p, v)
	case v.Parent == p.Top.Node && isFalselyIndented(first):
		return indentationRemedy(p, first)
	case wantsList && startsWith(first.Text, "-") && spaceAfterDash != "":
		return "The dash has " + spaceAfterDash + " after it, which YAML reads as text: type an ordinary space", nil
	case key.Type == format.Boolean:
		return "Write true or false", nil
	case key.Type == format.Number:
		return "Write a number, such as 10 or 0.5", nil
	case key.Type == format.Enum:
		return "Write " + message.Or(key.Values()), nil
	case key.Type == format.Namespaced, key.Type == format.Identifier && !python.IsIdentifier(node.Text):
		return "Write it as in " + message.Quote(key.Example), nil
	case key.Type == format.Mapping:
		return "Write the JSON Schema itself under the key, starting with 'type: object'; a path is not followed", nil
	case wantsList && node.IsBlockText() && startsWith(node.Text, "- "):
		return "Remove the '|' or '>' after the key, which makes the items one text", nil
	case key.Type == format.ArgumentList:
		return "Start each argument with '- name:' on a line of its own",
			unsafeFix("Make it a list of arguments", argumentsToList(p, node))
	case key.Type == format.TextList && isOneOf(strings.ToLower(node.Text), "none", "nil", "n/a"):
		return "Write [] for an empty list", unsafeFix("Write []", p.Edit().SetYAML(node, "[]"))
	case key.Type == format.TextList:
		isWholeText := node.Kind == yamltree.String && isOneLine(p, node.Span) && !isCutShort(p, node)
		if isWholeText && !startsWith(v.Text, "-") {
			list := yamledit.Literal([]string{node.Text})
			fixes = unsafeFix("Make it a list of one item", p.Edit().SetYAML(node, list))
		}
		return "Start each item with a dash and a space, on a line of its own", fixes
	}
	return textRemedy(p, v)
}

// emptyRemedy is typeRemedy for a value that is left out.
func emptyRemedy(p *lint.Pass, v *loader.Value) (string, []lint.Fix) {
	comment, isCutOff := p.Edit().TrailingText(v.Node)
	switch usual := v.Key.Default; {
	case isCutOff && v.Key.Type != format.Boolean:
		written := message.Quote(comment.In(p.YAML.Source))
		return "YAML reads " + written + " as a comment: put it in quotes if it is the value", nil
	case v.Role == loader.Item:
		return "Write the item, or remove its dash", unsafeFix("Remove the item", p.Edit().RemoveItem(v.Parent, v.Node))
	case v.Role == loader.Whole && usual != "":
		return "Give it a value, or remove the key", unsafeFix("Write "+usual, p.Edit().SetYAML(v.Node, usual))
	}
	return "Give it a value", nil
}

// argumentItemRemedy is typeRemedy for an item of `arguments` that is no mapping.
func argumentItemRemedy(p *lint.Pass, v *loader.Value) (string, []lint.Fix) {
	const title = "Write it as a mapping"
	node := v.Node
	isTextInList := node.Kind == yamltree.String && v.Parent.Kind == yamltree.Sequence
	switch argument, err := schema.ParseArgument(node.Text); {
	case isTextInList && err == nil:
		fields := []yamledit.Field{
			nameField(argument.Name),
			{Key: "type", Value: string(argument.Type)},
			{Key: "required", Value: strconv.FormatBool(argument.Required)},
		}
		if argument.Description != "" {
			description := yamledit.Scalar(argument.Description, node.InFlow || node.Anchored)
			fields = append(fields, yamledit.Field{Key: "description", Value: description})
		}
		fixes := safeFix(p, node, title, p.Edit().SetMapping(node, fields))
		if mayBeFused(p, node) {
			fixes = source.Manual(fixes)
		}
		return "That form is for the command line: write name, type and required as keys", fixes
	case isTextInList && python.IsIdentifier(node.Text):
		fields := []yamledit.Field{nameField(node.Text)}
		return "Write " + message.Quote("name: "+node.Text), unsafeFix(title, p.Edit().SetMapping(node, fields))
	}
	return "Write each argument with its keys, as in '- name: target'", nil
}

// nameField returns the first key of a new argument.
func nameField(name string) yamledit.Field {
	return yamledit.Field{Key: "name", Value: yamledit.Scalar(name, true)}
}
