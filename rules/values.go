package rules

import (
	"iter"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/schema"
)

// This file holds the queries on a loaded action that several rules share.

// judged yields the values that have the verdict.
func judged(p *lint.Pass, verdict loader.Verdict) iter.Seq[*loader.Value] {
	return func(yield func(*loader.Value) bool) {
		for _, v := range p.Values {
			if v.Verdict == verdict && !yield(v) {
				return
			}
		}
	}
}

// schemaNodes yields the nodes that are written in inputs_schema.
func schemaNodes(p *lint.Pass) iter.Seq[*yamltree.Node] {
	return func(yield func(*yamltree.Node) bool) {
		if inputs := p.Top.Loaded(format.InputsSchema); inputs != nil {
			inputs.Node.Target().All()(yield)
		}
	}
}

// storedTexts yields, where it is written, each text that the action keeps.
func storedTexts(p *lint.Pass) iter.Seq[*yamltree.Node] {
	return func(yield func(*yamltree.Node) bool) {
		seen := map[*yamltree.Node]bool{}
		visit := func(node *yamltree.Node) bool {
			node = node.Target()
			if node.Kind != yamltree.String || node.Shared && seen[node] {
				return true
			}
			if node.Shared {
				seen[node] = true
			}
			return yield(node)
		}
		for _, v := range p.Texts() {
			if !visit(v.Node) {
				return
			}
		}
		schemaNodes(p)(visit)
	}
}

// hasReference reports whether a ${VAR} is written in the value.
func hasReference(v *loader.Value) bool {
	for range loader.References(v.Node.Text) {
		return true
	}
	return false
}

// awaitsEnv reports whether the value has a ${VAR} that is not set, so that what it will be is unknown.
// A secret counts as unknown too, since a finding would tell something about it.
func awaitsEnv(p *lint.Pass, v *loader.Value) bool {
	for range p.Unset(v) {
		return true
	}
	return v.Secret
}

// isOwn reports whether the pair is written in the mapping, and not merged into it.
func isOwn(o *loader.Object, pair yamltree.Pair) bool { return isKeyOf(o.Node, pair.Key) }

// isKeyOf reports whether key is written as a key of the mapping.
func isKeyOf(mapping, key *yamltree.Node) bool {
	_, found := slices.BinarySearchFunc(mapping.Pairs, key.Span.Start, func(pair yamltree.Pair, start int) int {
		return pair.Key.Span.Start - start
	})
	return found
}

// isPlain reports whether node is a scalar that is written out here, without quotes.
func isPlain(node *yamltree.Node) bool { return node.Style == yamltree.Plain && node.Alias == nil }

// isMarked reports whether node is an alias, or has an anchor or a tag.
func isMarked(node *yamltree.Node) bool { return node.Alias != nil || node.Anchored || node.Tagged }

// isOneLine reports whether a span of the file has no line break.
func isOneLine(p *lint.Pass, span source.Span) bool {
	return !strings.ContainsAny(span.In(p.YAML.Source), "\r\n")
}

// declares reports whether the action has an argument with that name, and the name is valid.
func declares(p *lint.Pass, name string) bool {
	return p.Argument(name).Loaded(format.ArgumentName) != nil
}

// declarationOf returns where the first argument with that name is given it. There must be one.
func declarationOf(p *lint.Pass, name string) source.Span {
	return p.Argument(name).Field(format.ArgumentName).Span()
}

// isSettled reports whether it is clear what the author wants of a key: it loads or is
// left out, and no unknown key was meant for it. Otherwise another rule reports it.
func isSettled(o *loader.Object, key *format.Key) bool {
	if field := o.Field(key); field != nil {
		isRefused := func(v *loader.Value) bool { return !v.Loads() }
		return field.Loads() && !slices.ContainsFunc(field.Items, isRefused)
	}
	return !slices.ContainsFunc(o.Unknown, func(pair yamltree.Pair) bool {
		return pair.Key.Kind == yamltree.Invalid || guessKey(o, pair).key == key
	})
}

// typeOf returns an argument's type, if that is settled.
func typeOf(argument *loader.Object) (schema.Type, bool) {
	if written := argument.Loaded(format.ArgumentType); written != nil {
		return schema.Type(written.Text), true
	}
	return schema.String, isSettled(argument, format.ArgumentType)
}

// isString reports whether it is settled that an argument's type is string.
func isString(argument *loader.Object) bool {
	argumentType, settled := typeOf(argument)
	return settled && argumentType == schema.String
}

func isNumeric(t schema.Type) bool { return t == schema.Integer || t == schema.Float }

func isRequired(argument *loader.Object) bool {
	required := argument.Loaded(format.Required)
	return required != nil && required.Bool
}

// nameOf names a value at the start of a sentence.
func nameOf(v *loader.Value) string {
	switch v.Role {
	case loader.Item:
		return "An item of " + message.Quote(v.Key.Name)
	case loader.SubKey:
		return "A key of " + message.Quote(v.Key.Name)
	}
	return message.Quote(v.Key.Name)
}

// mostRelated limits the related locations of one finding.
const mostRelated = 10

func relatedTo(span source.Span, message string) []lint.Related {
	return []lint.Related{{Span: span, Message: message}}
}

// numberLiteral writes a whole bound without a fraction. Negative zero needs its fraction to keep its sign.
func numberLiteral(number float64) string {
	if literal := yamledit.Literal(number); literal != "-0.0" {
		return strings.TrimSuffix(literal, ".0")
	}
	return "-0.0"
}

// suits reports whether node would load as the value of key, and be one of its usual values if it has any.
func suits(key *format.Key, node *yamltree.Node) bool {
	switch key {
	case format.SchemaVersion:
		return node.Text == "1"
	case format.AutomationProfile:
		_, isBuiltIn := key.Choice(node.Text)
		return isBuiltIn || format.IsNamespaced(node.Text) || node.Kind == yamltree.Null || startsWith(node.Text, "${")
	}
	verdict := loader.Judge(key, node)
	return verdict == loader.Valid || verdict == loader.NeedsEnv
}

// patterns yields each argument's pattern and each one in inputs_schema, at the place where it is written.
func patterns(p *lint.Pass) iter.Seq[*yamltree.Node] {
	return func(yield func(*yamltree.Node) bool) {
		for _, v := range p.Texts() {
			if v.Key == format.ValidationPattern && !yield(v.Node.Target()) {
				return
			}
		}
		if inputsSchema := p.InputsSchema(); inputsSchema != nil {
			for _, part := range inputsSchema.Parts {
				if pattern := part.Value("pattern"); pattern != nil && !yield(pattern.Target()) {
					return
				}
			}
		}
	}
}
