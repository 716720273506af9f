package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/schema"
)

var surprisingScalar = &lint.Rule{
	ID: "surprising-scalar", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A number, a word or a path that YAML 1.1 reads in an unexpected way",
		Why: "The loader reads YAML 1.1, where `010` is octal for 8 and `1:30` is base 60 for 90. " +
			"In double quotes, `\"C:\\temp\"` has a tab. " +
			"Curly quotes around a default, a pattern or a choice are part of it. " +
			"In `inputs_schema`, `no` in a list of words is the boolean false, and the key `on` is true.",
		Bad:  "inputs_schema:\n  properties:\n    country: {enum: [se, no, dk]}",
		Good: "inputs_schema:\n  properties:\n    country: {enum: [se, \"no\", dk]}",
		Fix: "Unsafe: quotes the word, writes the number in decimal, doubles the backslashes, " +
			"or straightens the quotes.",
	},
	Check: func(p *lint.Pass) {
		checkArgumentNumbers(p)
		checkArgumentQuotes(p)
		checkWindowsPaths(p)
		checkSchemaScalars(p)
	},
}

// checkArgumentNumbers looks at the bounds and the default of each argument.
func checkArgumentNumbers(p *lint.Pass) {
	for _, o := range p.Arguments {
		for _, v := range o.Fields {
			takesNumber := v.Key.Type == format.Number || v.Key == format.Default
			if !takesNumber || !v.Loads() || !isSurprisingNumber(v.Node) {
				continue
			}
			if argumentType, _ := typeOf(o); isNumeric(argumentType) { // otherwise the type is the mistake
				reportNumber(p, v.Node.Target(), string(argumentType))
			}
		}
	}
}

// checkSchemaScalars looks at the numbers and words in inputs_schema. It leaves the schema's own
// keys to wrong-type, since the loader refuses those unless they are text.
func checkSchemaScalars(p *lint.Pass) {
	inputs := p.Top.Loaded(format.InputsSchema)
	if inputs == nil {
		return
	}
	top := inputs.Node.Target()
	types := map[*yamltree.Node]string{} // of each surprising number, as the schema around it declares
	for node := range top.All() {
		if node.Alias == nil && isSurprisingNumber(node) && !isKeyOf(top, node) {
			reportNumber(p, node, types[node])
		}
		for _, pair := range node.Pairs {
			if node != top {
				reportWord(p, pair.Key)
			}
			checkWords(p, node, pair)
			checkKeywordQuotes(p, node, pair)
			noteTypes(types, node, pair)
		}
	}
}

// isSurprisingNumber recognises base 60, and octal where decimal would give another number.
func isSurprisingNumber(node *yamltree.Node) bool {
	if !node.IsNumber() || node.Tagged {
		return false
	}
	digits := strings.ReplaceAll(strings.TrimLeft(node.Text, "+-"), "_", "")
	isOctal := node.Kind == yamltree.Int && digits[0] == '0' && !strings.ContainsAny(digits, "xb")
	return strings.Contains(digits, ":") || isOctal && len(strings.TrimLeft(digits, "0")) > 1
}

func hasSurprisingBound(o *loader.Object) bool {
	return slices.ContainsFunc(o.Fields, func(v *loader.Value) bool {
		return v.Key.Type == format.Number && isSurprisingNumber(v.Node)
	})
}

// noteTypes records the type that a schema asks of the surprising numbers under one of its keywords.
func noteTypes(types map[*yamltree.Node]string, mapping *yamltree.Node, pair yamltree.Pair) {
	switch keyword := pair.Key.Text; {
	case !isSurprisingNumber(pair.Value):
	case isOneOf(keyword, "default", "const", "example"):
		types[pair.Value] = declaredType(mapping)
	case startsWith(keyword, "min", "max", "exclusiveM", "multipleOf"):
		types[pair.Value] = string(schema.Integer)
	}
	for _, item := range pair.Value.Items {
		if isSurprisingNumber(item) {
			types[item] = declaredType(mapping)
		}
	}
}

// declaredType returns the one type that a schema allows besides null, or "".
func declaredType(mapping *yamltree.Node) string {
	entry, found := mapping.Entry("type")
	if !found {
		return ""
	}
	isNull := func(name *yamltree.Node) bool { return name.Text == "null" }
	if names := slices.DeleteFunc(slices.Clone(entry.Value.Items), isNull); len(names) == 1 {
		return names[0].Text
	}
	return entry.Value.Text
}

// reportNumber reports a surprising number. declared is the type of the argument or schema that it is in, or "".
func reportNumber(p *lint.Pass, node *yamltree.Node, declared string) {
	read := numberLiteral(node.Float())
	write := func(number string) []lint.Fix {
		return unsafeFix("Write "+message.Brief(number), p.Edit().SetYAML(node, number))
	}
	d := lint.Problem{
		Span: node.Span, Cause: "YAML 1.1 reads " + message.Brief(node.Text) + " in base 60, as " + read,
		Help: "Write " + read + " if that is what you mean", Fixes: write(read),
	}
	if !strings.Contains(node.Text, ":") {
		digits := strings.TrimLeft(node.Text, "+-")
		decimal := strings.TrimSuffix(node.Text, digits) + strings.TrimLeft(digits, "0_")
		d.Cause = "YAML 1.1 reads " + message.Brief(node.Text) + " as octal, which is " + read
		d.Help = "Write " + message.Brief(decimal) + " or " + read + ", whichever you mean"
		d.Fixes = append(write(decimal), d.Fixes...)
	}
	switch declared {
	case "string":
		d.Help = "Put it in quotes, since it is text"
		d.Fixes = quote(p, node)
	case "integer", "float", "number":
		isFileMode := len(node.Text) == len("0755") && node.Text[0] == '0' && node.Text[1] >= '4'
		if isFileMode { // it is likely meant as octal
			d.Fixes = source.Manual(d.Fixes)
		}
	default:
		d.Help += ", or put it in quotes if it is text"
		d.Fixes = source.Manual(d.Fixes, quote(p, node))
	}
	p.Report(d)
}

// quote offers to put a scalar in quotes, which makes it text.
func quote(p *lint.Pass, node *yamltree.Node) []lint.Fix {
	return unsafeFix("Put it in quotes", p.Edit().QuoteScalar(node))
}

// checkWords looks at the keywords of a schema whose values are, or may be, text.
func checkWords(p *lint.Pass, mapping *yamltree.Node, pair yamltree.Pair) {
	keyword := pair.Key.Text
	if !isOneOf(keyword, "required", "enum", "const", "default", "examples") {
		return
	}
	declared := declaredType(mapping)
	if keyword == "required" || declared == "string" || keyword == "enum" && declared != "boolean" {
		for _, item := range pair.Value.Items {
			reportWord(p, item)
		}
	}
	if declared == "string" && isOneOf(keyword, "const", "default") {
		reportWord(p, pair.Value)
	}
}

// reportWord reports a node that is a boolean and is not written as true or false.
func reportWord(p *lint.Pass, node *yamltree.Node) {
	if !inputschema.IsWordForBoolean(node) {
		return
	}
	p.Report(lint.Problem{
		Span: node.Span, Cause: fmt.Sprintf("YAML 1.1 reads %s as the boolean %t", node.Text, node.Bool()),
		Help:  "Put it in quotes if it is a word",
		Fixes: quote(p, node),
	})
}
