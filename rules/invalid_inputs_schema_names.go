package rules

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

// This file finds names that JSON Schema allows, and that were most likely meant as others.

// misspeltRequired finds each required name that no argument and no part of the schema declares, and
// that is a typo of a property beside it.
func misspeltRequired(p *lint.Pass, inputsSchema *inputschema.Schema) (problems []lint.Problem) {
	isDeclared := map[string]bool{}
	for _, argument := range p.Arguments {
		if name := argument.Loaded(format.ArgumentName); name != nil {
			isDeclared[name.Text] = true
		}
	}
	for _, part := range inputsSchema.Parts {
		for _, name := range propertiesOf(part) {
			isDeclared[name] = true
		}
	}
	for _, part := range inputsSchema.Parts {
		required := part.Value("required")
		if required == nil || part.HasProblem || describesOtherNames(part) {
			continue
		}
		var optional *speller
		for _, item := range required.Items {
			if isDeclared[item.Text] || !isLiteral(p, item) {
				continue
			}
			if optional == nil {
				optional = newSpeller(optionalOf(part))
			}
			if meant, _ := optional.closest(item.Text); message.IsTypo(item.Text, meant) {
				problems = append(problems, lint.Problem{
					Span: item.Span, Subject: item.Text,
					Cause: "The property " + message.Quote(item.Text) + " is required, and is not declared",
					Help:  message.DidYouMean(meant), Fixes: replacement(meant, p.Edit().SetText(item, meant)),
				})
			}
		}
	}
	return problems
}

// describesOtherNames reports whether an object has a schema for properties that it does not list.
func describesOtherNames(part *inputschema.Part) bool {
	others := part.Value("additionalProperties")
	return part.Value("patternProperties") != nil || others != nil && len(others.Pairs) > 0
}

// propertiesOf returns the names of the properties that a schema declares and does not forbid.
func propertiesOf(part *inputschema.Part) (names []string) {
	if properties := part.Value("properties"); properties != nil {
		for _, pair := range properties.Entries() {
			if !pair.Value.IsFalse() {
				names = append(names, pair.Key.Text)
			}
		}
	}
	return names
}

func optionalOf(part *inputschema.Part) []string {
	isRequired := map[string]bool{}
	for _, item := range part.Value("required").Items {
		isRequired[item.Text] = true
	}
	return slices.DeleteFunc(propertiesOf(part), func(name string) bool { return isRequired[name] })
}

// foreignKeywords finds what other validators call a keyword. Beside that keyword, it is likelier meant for a tool.
func foreignKeywords(p *lint.Pass, inputsSchema *inputschema.Schema) (problems []lint.Problem) {
	for _, part := range inputsSchema.Parts {
		declared := part.Value("type")
		if declared == nil || part.HasProblem || !part.IsChecked() {
			continue
		}
		for _, pair := range part.Node.Pairs {
			meant := keywordFor(pair, declared.Text)
			if meant == "" || part.Value(meant) != nil {
				continue
			}
			problems = append(problems, lint.Problem{
				Span: pair.Key.Span, Subject: pair.Key.Text,
				Cause: "The key " + message.Quote(pair.Key.Text) + " is not a JSON Schema keyword, so it has no effect",
				Help:  message.DidYouMean(meant), Fixes: replacement(meant, p.Edit().SetText(pair.Key, meant)),
			})
		}
	}
	return problems
}

// keywordFor returns the keyword that a pair stands for in the schema of a type, or "".
func keywordFor(pair yamltree.Pair, typeName string) string {
	value := pair.Value
	isNumber := isOneOf(typeName, "integer", "number") && value.IsNumber()
	isNoText := func(node *yamltree.Node) bool { return node.Kind != yamltree.String }
	switch key := pair.Key.Text; {
	case key == "min" && isNumber:
		return "minimum"
	case key == "max" && isNumber:
		return "maximum"
	case typeName != "string":
		return ""
	case key == "regex" && value.Kind == yamltree.String:
		return "pattern"
	case key == "choices" && len(value.Items) > 0 && !slices.ContainsFunc(value.Items, isNoText):
		return "enum"
	}
	return ""
}
