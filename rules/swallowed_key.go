package rules

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/action/prose"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var swallowedKey = &lint.Rule{
	ID: "swallowed-key", Severity: lint.Warning, Traits: lint.FixedFirst,
	Doc: lint.Doc{
		Summary: "A top-level key that is indented into the block text or the schema above it",
		Why: "YAML reads the line as more text, so the setting has no effect. A line is reported only outside " +
			"Markdown code, if the file lacks that key and the key would take the value. The same holds for " +
			"such a key at the top of `inputs_schema`, where it is no keyword.",
		Bad:  "definition_of_done: |\n  The report is written.\n  read_only: true",
		Good: "definition_of_done: |\n  The report is written.\nread_only: true",
		Fix:  "Unsafe: outdents the keys at the end of the text.",
	},
	Check: func(p *lint.Pass) {
		for _, found := range swallowedKeys(p) {
			p.Report(lint.Problem{
				Span: found.name, Subject: found.key.Name,
				Cause: message.Quote(found.key.Name) +
					" is indented into the text above it, so it is not read as a key",
				Help:  "Move it out to the top level. If it is meant as text, put it in backticks",
				Fixes: found.outdent,
			})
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
	name    source.Span
	outdent []lint.Fix
	// first and end are the indexes of its lines in the block.
	first, end int
}

// swallowedKeys returns the keys in the file's block texts, each once.
func swallowedKeys(p *lint.Pass) (all []swallowed) {
	for _, v := range p.Texts() {
		if !v.Node.IsBlockText() || !strings.Contains(v.Node.Text, ":") {
			continue
		}
		block := newBlockText(p.YAML.Source, v.Node)
		found := block.keys(func(key *format.Key) bool { return p.Top.Field(key) == nil && !hasKey(all, key) })
		if p.Top.Node.Style == yamltree.Block && endsTopLevelValue(p, v.Node) {
			block.offerOutdents(p, found)
		}
		all = append(all, found...)
	}
	return all
}

func hasKey(found []swallowed, key *format.Key) bool {
	return slices.ContainsFunc(found, func(s swallowed) bool { return s.key == key })
}

// endsTopLevelValue reports whether what follows node is a top-level key, or the end of the file.
func endsTopLevelValue(p *lint.Pass, node *yamltree.Node) bool {
	return slices.ContainsFunc(p.Top.Fields, func(v *loader.Value) bool { return v.Node.Span.End == node.Span.End })
}

// blockText is the lines of a block scalar as they are written, whether or not YAML folds them.
type blockText struct {
	source string
	lines  []source.Span // without the block's indentation
	indent int
}

func newBlockText(text string, node *yamltree.Node) *blockText {
	b := &blockText{source: text, indent: len(text)}
	for line := range laterLines(text, node.Span) {
		if !isBlank(line.In(text)) {
			b.indent = min(b.indent, indentOf(line.In(text)))
		} else if b.lines == nil { // blank lines at the start are left out
			continue
		}
		b.lines = append(b.lines, line)
	}
	for i, line := range b.lines {
		b.lines[i].Start += min(indentOf(line.In(text)), b.indent)
	}
	return b
}

func (b *blockText) line(i int) string { return b.lines[i].In(b.source) }

func (b *blockText) join(first, end int) string {
	var out strings.Builder
	for i := first; i < end; i++ {
		out.WriteString(b.line(i) + "\n")
	}
	return out.String()
}

// keys returns the lines outside code that would load as one of the wanted keys.
func (b *blockText) keys(isWanted func(*format.Key) bool) (found []swallowed) {
	code := sync.OnceValue(func() prose.Code { return prose.FindCode(b.join(0, len(b.lines))) })
	offset := 0                // of the next line, in the joined text
	labelIndent := math.MaxInt // the lines that are indented further belong to a label or an item above them
	for i, line := range b.lines {
		text := b.line(i)
		indent := indentOf(text)
		nameOffset := offset + indent
		offset += len(text) + len("\n")
		if isBlank(text) || indent > labelIndent {
			continue
		}
		name, _, hasColon := strings.Cut(text[indent:], ":")
		labelIndent = math.MaxInt
		if isLabel(text) || startsWith(name, "- ") && hasColon {
			labelIndent = indent
		}
		if !hasColon {
			continue
		}
		name = strings.TrimSpace(name)
		key := format.ActionKeys.Lookup(strings.Trim(name, `"'`))
		if key == nil || !isWanted(key) || hasKey(found, key) {
			continue
		}
		if end, isValid := b.entryAt(i, key); isValid && !code().Has(nameOffset) {
			start := line.Start + indent
			found = append(found, swallowed{key: key, name: between(start, start+len(name)), first: i, end: end})
		}
	}
	return found
}

// isLabel reports whether a line ends with a colon, so that what it introduces is on the lines below.
func isLabel(line string) bool { return endsWith(strings.TrimRight(line, " \t\r*_"), ":", "：") }

// entryAt returns the line after the entry that starts on the first, and whether the key takes its value.
func (b *blockText) entryAt(first int, key *format.Key) (end int, isValid bool) {
	hasList := isLabel(b.line(first))
	indent := indentOf(b.line(first))
	belongs := func(line string) bool {
		isItem := hasList && indentOf(line) == indent && startsWith(line[indent:], "- ")
		return isItem || isBlank(line) || indentOf(line) > indent
	}
	end = first + 1
	for end < len(b.lines) && belongs(b.line(end)) {
		end++
	}
	doc := yamltree.Parse(b.join(first, end))
	if doc.Root == nil || len(doc.Problems) > 0 || len(doc.Root.Pairs) != 1 {
		return end, false
	}
	value := doc.Root.Pairs[0].Value
	return end, value.Kind != yamltree.Null && suits(key, value)
}

// offerOutdents gives a fix to each key that has nothing but other keys after it, as long as some text stays.
func (b *blockText) offerOutdents(p *lint.Pass, keys []swallowed) {
	end := len(b.lines)
	for i, key := range slices.Backward(keys) {
		if key.end != end || key.first == 0 {
			return
		}
		keys[i].outdent = unsafeFix("Outdent "+message.Quote(key.key.Name), b.outdent(p, keys[i:]))
		end = key.first
	}
}

// outdent moves the keys, with their values, to the column of the top-level keys.
func (b *blockText) outdent(p *lint.Pass, keys []swallowed) (edits []source.Edit) {
	for _, key := range keys {
		excess := source.Column(b.source, key.name.Start) - source.Column(b.source, p.Top.Node.Span.Start)
		for _, line := range b.lines[key.first:key.end] {
			if start := source.LineStart(b.source, line.Start); !isBlank(line.In(b.source)) {
				edits = append(edits, source.Edit{Span: between(start, start+excess)})
			}
		}
	}
	return edits
}
