package yamledit

import (
	"slices"
	"sort"
	"strings"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// HasComment reports whether a comment starts inside span.
func (e *Editor) HasComment(span source.Span) bool {
	comment, ok := e.CommentAfter(span.Start)
	return ok && comment.Start < span.End
}

// CommentAfter returns the first comment that starts at or after offset.
func (e *Editor) CommentAfter(offset int) (source.Span, bool) {
	comments := e.doc.Comments
	i := sort.Search(len(comments), func(i int) bool { return comments[i].Start >= offset })
	if i == len(comments) {
		return source.Span{}, false
	}
	return comments[i], true
}

// skipSpace returns the first offset from at on that is not white space.
func (e *Editor) skipSpace(at int) int {
	return source.Skip(e.text, at, " \t\r\n")
}

// column counts the indentation and the dashes before a block's entry.
func (e *Editor) column(offset int) int {
	return offset - len(strings.TrimRight(e.text[:offset], " -?:"))
}

// lineBreak starts a new line, and indents it to the column.
func (e *Editor) lineBreak(column int) string { return e.newline + strings.Repeat(" ", column) }

// indented joins lines so that each after the first starts at the column.
func (e *Editor) indented(lines []string, column int) string {
	return strings.Join(lines, e.lineBreak(column))
}

// Field is a key with its value as one line of YAML that is valid in flow style too.
type Field struct{ Key, Value string }

func lines(fields []Field) []string {
	written := make([]string, len(fields))
	for i, field := range fields {
		written[i] = field.Key + ": " + field.Value
	}
	return written
}

func braces(fields []Field) string { return "{" + strings.Join(lines(fields), ", ") + "}" }

// AddField puts a key into a mapping: after the pair at index, or first if index is -1.
func (e *Editor) AddField(mapping *yamltree.Node, index int, field Field) []source.Edit {
	return e.addPair(mapping.Target(), index, lines([]Field{field}))
}

// addPair adds a pair of one line, or in block style of several.
func (e *Editor) addPair(mapping *yamltree.Node, index int, pair []string) []source.Edit {
	var edit source.Edit
	switch {
	case mapping.Style == yamltree.FlowPair:
		return nil
	case len(mapping.Pairs) == 0:
		edit = source.Insert(mapping.Span.Start+1, pair[0])
	case mapping.Style == yamltree.Flow && index < 0:
		edit = source.Insert(mapping.Pairs[0].Key.Lead, pair[0]+", ")
	case mapping.Style == yamltree.Flow:
		edit = source.Insert(mapping.Pairs[index].Span().End, e.comma(mapping.Pairs[index].Value)+pair[0])
	case index < 0:
		column := e.column(mapping.Span.Start)
		edit = source.Insert(mapping.Span.Start, e.indented(pair, column)+e.lineBreak(column))
	default:
		column := e.column(mapping.Span.Start)
		end := e.entryEnd(mapping.Pairs[index].Span().End, column)
		edit = source.Insert(end, e.lineBreak(column)+e.indented(pair, column))
	}
	return []source.Edit{edit}
}

// entryEnd returns the end of the last line of a block's entry, given the end of its value. That includes the
// comments below it that are indented past its column, since they are about its value.
func (e *Editor) entryEnd(valueEnd, column int) int {
	const mostComments = 100 // so that many fixes above many comments do not take quadratic time
	end := source.LineEnd(e.text, valueEnd)
	for range mostComments {
		next := e.skipSpace(end)
		if !strings.HasPrefix(e.text[next:], "#") || e.column(next) <= column {
			break
		}
		end = source.LineEnd(e.text, next)
	}
	return end
}

// comma returns what separates n from the next entry in flow style.
// After an empty value it starts with a space, since a tag would absorb a comma that touches it.
func (e *Editor) comma(n *yamltree.Node) string {
	if n.Span.Empty() {
		return " , "
	}
	return ", "
}

// AppendMapping adds a mapping to the end of the list under key, and the key too if the top mapping lacks it.
func (e *Editor) AppendMapping(top *yamltree.Node, key string, fields []Field) []source.Edit {
	pair, found := top.Entry(key)
	list := pair.Value
	switch {
	case !found && top.Style == yamltree.Block:
		const dash = "  - "
		item := dash + e.indented(lines(fields), e.column(top.Span.Start)+len(dash))
		return e.addPair(top, len(top.Pairs)-1, []string{key + ":", item})
	case !found:
		return e.addPair(top, len(top.Pairs)-1, []string{key + ": [" + braces(fields) + "]"})
	case list.Kind != yamltree.Sequence || list.Alias != nil:
		return nil
	case len(list.Items) == 0:
		return []source.Edit{source.Insert(list.Span.Start+1, braces(fields))}
	case list.Style == yamltree.Flow:
		last := list.Items[len(list.Items)-1]
		return []source.Edit{source.Insert(last.Span.End, e.comma(last)+braces(fields))}
	}
	column := e.column(list.Span.Start)
	item := e.lineBreak(column) + "- " + e.indented(lines(fields), column+len("- "))
	return []source.Edit{source.Insert(e.entryEnd(list.Span.End, column), item)}
}

// SetMapping replaces a scalar item of a list with a mapping, in the list's style.
func (e *Editor) SetMapping(item *yamltree.Node, fields []Field) []source.Edit {
	if item.InFlow || item.Anchored {
		return e.SetYAML(item, braces(fields))
	}
	return e.SetYAML(item, e.indented(lines(fields), e.column(item.Span.Start)))
}

// MakeBlockText turns the list or mapping that is indented under a key into literal text.
func (e *Editor) MakeBlockText(pair yamltree.Pair) []source.Edit {
	value, colon := pair.Value, pair.Key.Span.End
	column := e.column(value.Span.Start)
	followsColon := strings.HasPrefix(e.text[colon:], ":") && e.skipSpace(colon+1) == value.Span.Start
	if !followsColon || column <= e.column(pair.Key.Lead) || definesAlias(value) {
		return nil
	}
	// Comments, and the quotes of an item, would become part of the text.
	end := e.entryEnd(value.Span.End, e.column(pair.Key.Lead))
	hasQuotedItem := slices.ContainsFunc(value.Items, (*yamltree.Node).IsQuoted)
	if e.HasComment(source.Span{Start: colon, End: end}) || hasQuotedItem {
		return nil
	}
	written := value.Span.In(e.text)
	for line := range strings.Lines(written) {
		indent := len(line) - len(strings.TrimLeft(line, " "))
		isFirst := strings.HasPrefix(written, line) // its indentation is not in written
		if indent < column && !isFirst && strings.TrimSpace(line) != "" {
			return nil // quoted text and brackets may go on with less indentation
		}
	}
	return []source.Edit{source.Insert(colon+1, " |")}
}

// HasKeyBeside reports whether a node is a key of a mapping that has the key with a name too.
func (e *Editor) HasKeyBeside(key *yamltree.Node, name string) bool {
	return e.doc.Root.Any(func(mapping *yamltree.Node) bool {
		if !slices.ContainsFunc(mapping.Pairs, func(pair yamltree.Pair) bool { return pair.Key == key }) {
			return false
		}
		_, found := mapping.Entry(name)
		return found
	})
}
