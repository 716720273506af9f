package rules

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var swallowedKey = &lint.Rule{
	ID: "swallowed-key", Severity: lint.Warning, Traits: lint.FixedFirst,
	Doc: lint.Doc{
		Summary: "A key that is indented into the block text or the schema above it",
		Why: "YAML reads the line as more text, so the setting has no effect. A line is reported only outside " +
			"Markdown code, if the file lacks that key and the key would take the value. The same holds for " +
			"such a key at the top of `inputs_schema`, where it is no keyword, and for an argument's " +
			"`type`, `required`, pattern or bound in its description, unless it is in a sample of YAML there: " +
			"indented further than the text, or after a label or a `name`.",
		Bad:  "definition_of_done: |\n  The report is written.\n  read_only: true",
		Good: "definition_of_done: |\n  The report is written.\nread_only: true",
		Fix:  "Unsafe: outdents the keys at the end of the text.",
	},
	Check: func(p *lint.Pass) {
		for _, found := range swallowedKeys(p) {
			p.Report(found.problem("Move it out to the top level"))
		}
		for _, argument := range p.Arguments {
			for _, found := range swallowedArgumentKeys(p, argument) {
				p.Report(found.problem("Line it up with 'description'"))
			}
		}
		for _, key := range keysInSchema(p) {
			isAtKey := func(problem lint.Problem) bool { return problem.Span == key.Span }
			if slices.ContainsFunc(p.InputsSchema().Problems, isAtKey) { // read_only is a typo of readOnly too
				continue
			}
			p.Report(lint.Problem{
				Span: key.Span, Subject: key.Text, Help: moveOutOfSchema,
				Cause: message.Quote(key.Text) + " is indented into 'inputs_schema', where it has no effect",
			})
		}
	},
}

const moveOutOfSchema = "Move it out to the top level. If it is a key of your own, start it with 'x-'"

// keysInSchema returns the action's own keys that stand at the top of inputs_schema.
func keysInSchema(p *lint.Pass) (keys []*yamltree.Node) {
	inputsSchema := p.InputsSchema()
	if inputsSchema == nil {
		return nil
	}
	for _, pair := range inputsSchema.Root.Node.Pairs {
		if isMisplacedKey(p, pair) && inputschema.Lookup(pair.Key.Text) == nil {
			keys = append(keys, pair.Key)
		}
	}
	return keys
}

// isMisplacedKey reports whether a pair deeper in the file is a setting that the action lacks, with a value for it.
// A state, a version or a description may as well be those of something else.
func isMisplacedKey(p *lint.Pass, pair yamltree.Pair) bool {
	key := format.ActionKeys.Lookup(pair.Key.Text)
	if key == nil || key.Required || p.Top.Field(key) != nil {
		return false
	}
	isGeneral := key == format.State || key == format.SchemaVersion || key == format.LongDescription
	return !isGeneral && pair.Value.Kind != yamltree.Null && suits(key, pair.Value)
}

// swallowed is a key that was read as a line of block text.
type swallowed struct {
	key     *format.Key
	value   *yamltree.Node
	name    source.Span
	outdent []lint.Fix
	// first and end are the indexes of its lines in the block.
	first, end int
}

func (s swallowed) problem(advice string) lint.Problem {
	return lint.Problem{
		Span: s.name, Subject: s.key.Name,
		Cause: message.Quote(s.key.Name) + " is indented into the text above it, so it is not read as a key",
		Help:  advice + ". If it is meant as text, put it in backticks",
		Fixes: s.outdent,
	}
}

// swallowedKeys returns the top-level keys in the file's block texts, each once.
func swallowedKeys(p *lint.Pass) (all []swallowed) {
	for _, v := range p.Texts() {
		if !mayHoldKey(v) {
			continue
		}
		block := newBlockText(p.YAML.Source, v.Node)
		found := block.keysOf(p.Top, func(s swallowed) bool { return !hasKey(all, s.key) })
		if p.Top.Node.Style == yamltree.Block && endsTopLevelValue(p, v.Node) {
			block.offerOutdents(found, p.Top.Node)
		}
		all = append(all, found...)
	}
	return all
}

// swallowedArgumentKeys returns an argument's own keys in its description. A description may
// well say in words what the default is, or repeat what holds anyway.
func swallowedArgumentKeys(p *lint.Pass, argument *loader.Object) []swallowed {
	v := argument.Loaded(format.ArgumentDescription)
	if v == nil || v.Node.Shared || !mayHoldKey(v) {
		return nil
	}
	block := newBlockText(p.YAML.Source, v.Node)
	found := block.keysOf(argument, func(s swallowed) bool {
		isUsualValue := isOneOf(strings.ToLower(s.value.Text), "string", "false", "no")
		return s.key != format.ArgumentName && s.key != format.Default && !isUsualValue
	})
	if found == nil || isInExample(block, found[0].first) {
		return nil
	}
	block.offerOutdents(found, v.KeyNode)
	return found
}

// plainEntry matches a line of YAML with a key and a value, and no indentation.
var plainEntry = lazy.Pattern(`(?m)^[a-z_]+: +\S`)

// isInExample reports whether a line of an argument's description belongs to a sample of YAML: it is set off by
// its indentation, or its entries follow a label such as "For example:", or have a name, as the argument does already.
func isInExample(block *blockText, line int) bool {
	before := block.join(0, line)
	hasName := strings.Contains("\n"+before, "\nname: ")
	if first := plainEntry().FindStringIndex(before); first != nil {
		before = before[:first[0]]
	}
	return indentOf(block.line(line)) > 0 || isLabel(strings.TrimSpace(before)) || hasName
}

func mayHoldKey(v *loader.Value) bool {
	return v.Node.IsBlockText() && strings.Contains(v.Node.Text, ":")
}

func hasKey(found []swallowed, key *format.Key) bool {
	return slices.ContainsFunc(found, func(s swallowed) bool { return s.key == key })
}

// endsTopLevelValue reports whether what follows node is a top-level key, or the end of the file.
func endsTopLevelValue(p *lint.Pass, node *yamltree.Node) bool {
	return slices.ContainsFunc(p.Top.Fields, func(v *loader.Value) bool { return v.Node.Span.End == node.Span.End })
}
