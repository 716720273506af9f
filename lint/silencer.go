package lint

import (
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// silencer knows which part of a file each ignore comment covers. A nil silencer silences nothing.
type silencer struct {
	scopes map[string][]scope // by rule, in the order of their starts
}

// scope is the part of a file in which one comment silences one rule.
type scope struct {
	span  source.Span // End is covered too
	rule  *SuppressedRule
	reach int // the greatest End of this scope and those before it
}

// newSilencer returns the silencer of a YAML file, or nil if it has no ignore comment.
func newSilencer(doc *yamltree.Document, suppressions []*Suppression) *silencer {
	if len(suppressions) == 0 {
		return nil
	}
	layout := newLayout(doc)
	for i, suppression := range suppressions {
		if i > 0 && suppression.Comment == suppressions[i-1].Comment {
			suppression.covers = suppressions[i-1].covers
		} else {
			suppression.covers = layout.covered(suppression.Comment)
		}
	}
	return silencerOf(suppressions)
}

// newScriptSilencer returns the silencer of a caller.
func newScriptSilencer(script *index.Script) *silencer {
	var suppressions []*Suppression
	for _, comment := range script.Comments {
		for _, suppression := range parseCommentBody(comment.Body.In(script.Source.Text)) {
			suppression.covers = comment.Covers
			suppressions = append(suppressions, suppression)
		}
	}
	return silencerOf(suppressions)
}

// silencerOf returns the silencer for suppressions that know what they cover.
func silencerOf(suppressions []*Suppression) *silencer {
	s := &silencer{scopes: map[string][]scope{}}
	for _, suppression := range suppressions {
		span := suppression.covers
		if suppression.WholeFile {
			span = source.Span{End: math.MaxInt}
		}
		for _, rule := range suppression.Rules {
			s.scopes[rule.ID] = append(s.scopes[rule.ID], scope{span: span, rule: rule})
		}
	}
	for _, scopes := range s.scopes {
		order.By(scopes, func(s scope) int { return s.span.Start })
		reach := 0
		for i := range scopes {
			reach = max(reach, scopes[i].span.End)
			scopes[i].reach = reach
		}
	}
	return s
}

// silences reports whether a finding that starts at offset is covered. The nearest comment is marked as used.
func (s *silencer) silences(id string, offset int) bool {
	if s == nil {
		return false
	}
	scopes := s.scopes[id]
	i := sort.Search(len(scopes), func(i int) bool { return scopes[i].span.Start > offset })
	for i--; i >= 0 && scopes[i].reach >= offset; i-- {
		if scopes[i].span.End >= offset {
			scopes[i].rule.Used = true
			return true
		}
	}
	return false
}

// hasSilenced reports whether a comment has silenced a finding of the rule.
func (s *silencer) hasSilenced(id string) bool {
	return s != nil && slices.ContainsFunc(s.scopes[id], func(scope scope) bool { return scope.rule.Used })
}

// layout is where a document's keys and items stand.
type layout struct {
	text    string
	entries []source.Span // each key or item with its value, in the order of their starts
	// afterComments is where the latest run of comment lines ends, so that a long run is scanned only once.
	afterComments int
}

func newLayout(doc *yamltree.Document) *layout {
	l := &layout{text: doc.Source}
	if doc.Root == nil {
		return l
	}
	for node := range doc.Root.All() {
		if node.Alias != nil {
			continue
		}
		for _, pair := range node.Pairs {
			l.entries = append(l.entries, pair.Span())
		}
		for _, item := range node.Items {
			l.entries = append(l.entries, source.Span{Start: item.Lead, End: item.Span.End})
		}
	}
	order.By(l.entries, func(s source.Span) int { return s.Start })
	return l
}

// covered returns what a comment covers: its own line, or else the next one that has
// content, with the whole of each key or item that starts there. Comments come in file order.
func (l *layout) covered(comment source.Span) source.Span {
	own := source.LineStart(l.text, comment.Start)
	line := own
	if source.StartsLine(l.text, comment.Start) {
		line = max(line, l.afterComments)
		for isCommentOrMarker(l.text[line:source.LineEnd(l.text, line)]) {
			line = source.NextLine(l.text, line)
		}
		l.afterComments = line
	}
	lineEnd := source.LineEnd(l.text, line)
	span := source.Span{Start: own, End: lineEnd}
	first := sort.Search(len(l.entries), func(i int) bool { return l.entries[i].Start >= line })
	last := sort.Search(len(l.entries), func(i int) bool { return l.entries[i].Start > lineEnd })
	entries := l.entries[first:last]
	// A line may continue a value, or have only the closing bracket of a list or mapping that a formatter wrapped.
	continuesValue := first > 0 && l.entries[first-1].End > line
	followsBracket := strings.ContainsAny(l.text[own:comment.Start], "]}")
	if first == last && (continuesValue || followsBracket) {
		entries = around(line, l.entries[:first])
	}
	for _, entry := range entries {
		span = source.Span{Start: min(span.Start, entry.Start), End: max(span.End, entry.End)}
	}
	span.End = source.LineEnd(l.text, span.End) // truncated-value points past the value
	return span
}

// around returns the innermost of the earlier entries whose value goes on in a line, or none.
func around(line int, earlier []source.Span) []source.Span {
	for i, entry := range slices.Backward(earlier) {
		if entry.End > line {
			return earlier[i : i+1]
		}
	}
	return nil
}

// isCommentOrMarker reports whether a line has only a comment, or the "---" that starts the document.
func isCommentOrMarker(line string) bool {
	content, _, hasComment := strings.Cut(line, "#")
	content = strings.Trim(content, " \t")
	return content == "---" || content == "" && hasComment
}
