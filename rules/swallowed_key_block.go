package rules

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/action/prose"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// This file finds the keys among the lines of a block scalar, and moves them out of it.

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

// keysOf returns the wanted ones among the lines outside code that would load as a key that an object lacks.
func (b *blockText) keysOf(o *loader.Object, isWanted func(swallowed) bool) (found []swallowed) {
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
		name = strings.TrimRight(name, " \t")
		key := o.Keys.Lookup(strings.Trim(name, `"'`))
		if key == nil || o.Field(key) != nil || hasKey(found, key) {
			continue
		}
		start := line.Start + indent
		value, end := b.entryAt(i)
		s := swallowed{key: key, value: value, name: between(start, start+len(name)), first: i, end: end}
		if value != nil && suits(key, value) && isWanted(s) && !code().Has(nameOffset) {
			found = append(found, s)
		}
	}
	return found
}

// isLabel reports whether a line ends with a colon, so that what it introduces is on the lines below.
func isLabel(line string) bool { return endsWith(strings.TrimRight(line, " \t\r*_"), ":", "：") }

// entryAt returns the value of the entry that starts on a line, or nil if it has none, and the line after it.
func (b *blockText) entryAt(first int) (value *yamltree.Node, end int) {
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
		return nil, end
	}
	if value = doc.Root.Pairs[0].Value; value.Kind == yamltree.Null {
		return nil, end
	}
	return value, end
}

// offerOutdents gives a fix to each key that has nothing but other keys after it, as long as some text stays.
func (b *blockText) offerOutdents(keys []swallowed, to *yamltree.Node) {
	end := len(b.lines)
	for i, key := range slices.Backward(keys) {
		if key.end != end || key.first == 0 {
			return
		}
		keys[i].outdent = unsafeFix("Outdent "+message.Quote(key.key.Name), b.outdent(keys[i:], to))
		end = key.first
	}
}

// outdent moves the keys, with their values, to the column of a node.
func (b *blockText) outdent(keys []swallowed, to *yamltree.Node) (edits []source.Edit) {
	for _, key := range keys {
		excess := source.Column(b.source, key.name.Start) - source.Column(b.source, to.Span.Start)
		for _, line := range b.lines[key.first:key.end] {
			if start := source.LineStart(b.source, line.Start); !isBlank(line.In(b.source)) {
				edits = append(edits, source.Edit{Span: between(start, start+excess)})
			}
		}
	}
	return edits
}
