package lint

import (
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

const directive = "actionlint:"

// Suppression is a comment of the form `# actionlint: ignore[rule, rule] reason`.
type Suppression struct {
	// Span runs from the directive's "#" to the end of its reason.
	Span source.Span
	// Comment is the whole comment, which may have other text around the directive.
	Comment   source.Span
	WholeFile bool
	// Rules is empty if the comment is malformed or names no rule.
	Rules []*SuppressedRule

	covers source.Span // unless WholeFile is set
}

// SuppressedRule is one rule named in a Suppression.
type SuppressedRule struct {
	ID   string
	Span source.Span
	// Used says that a finding has been silenced.
	Used bool
}

// parseSuppressions returns the ignore comments of a document.
func parseSuppressions(doc *yamltree.Document) []*Suppression {
	var suppressions []*Suppression
	for _, comment := range doc.Comments {
		suppressions = append(suppressions, parseComment(doc.Source, comment)...)
	}
	return suppressions
}

// parseComment returns the directives in one comment. A line can hold several, each after its own "#".
func parseComment(text string, comment source.Span) (suppressions []*Suppression) {
	start := comment.Start
	for part := range strings.SplitSeq(comment.In(text), " # ") {
		span := source.Span{Start: max(start-len("# "), comment.Start), End: start + len(part)}
		if s := parseSuppression(text, span); s != nil {
			s.Comment = comment
			suppressions = append(suppressions, s)
		}
		start = span.End + len(" # ")
	}
	return suppressions
}

// parseCommentBody is parseComment for the text of a comment in any syntax. The spans are not those of the file.
func parseCommentBody(body string) []*Suppression {
	comment := "# " + body
	return parseComment(comment, source.Span{End: len(comment)})
}

// parseSuppression reads one directive, or returns nil if the comment is not one.
func parseSuppression(text string, comment source.Span) *Suppression {
	before, after, found := strings.Cut(comment.In(text), directive)
	before = strings.TrimRight(before, " \t")
	rest, isIgnore := strings.CutPrefix(strings.TrimLeft(after, " \t"), "ignore")
	isProse := strings.IndexFunc(rest, unicode.IsLetter) == 0 && !strings.Contains(rest, "[") // as in "ignores this"
	if !found || !isIgnore || isProse || !strings.HasSuffix(before, "#") {
		return nil
	}
	s := &Suppression{Span: source.Span{Start: comment.Start + len(before) - 1, End: comment.End}}
	rest, s.WholeFile = strings.CutPrefix(rest, "-file")
	rest = strings.TrimLeft(rest, " ")
	if list, _, closed := strings.Cut(rest, "]"); closed && strings.HasPrefix(list, "[") {
		s.Rules = parseRuleList(list[1:], comment.End-len(rest)+1)
	}
	return s
}

// parseRuleList reads the names between the brackets. offset is where list starts in the file.
func parseRuleList(list string, offset int) []*SuppressedRule {
	var rules []*SuppressedRule
	for part := range strings.SplitSeq(list, ",") {
		if id := strings.TrimSpace(part); id != "" {
			start := offset + strings.Index(part, id)
			rules = append(rules, &SuppressedRule{ID: id, Span: source.Span{Start: start, End: start + len(id)}})
		}
		offset += len(part) + 1
	}
	return rules
}

// IgnoreEdit returns the edit that silences a finding with a comment, or false if no comment can.
func (r *Result) IgnoreEdit(d *Diagnostic) (source.Edit, bool) {
	if r.File == nil || r.File.YAML.Root == nil || d.Rule.Has(AboutChange) {
		return source.Edit{}, false
	}
	doc := r.File.YAML
	line := commentableLine(doc, d.Span.Start)
	for _, s := range parseSuppressions(doc) {
		ownsLine := source.LineStart(r.Text, s.Span.Start) == line ||
			source.StartsLine(r.Text, s.Comment.Start) && source.NextLine(r.Text, s.Span.End) == line
		if ownsLine && !s.WholeFile && len(s.Rules) > 0 {
			return source.Insert(s.Rules[len(s.Rules)-1].Span.End, ", "+d.Rule.ID), true
		}
	}
	indent := r.Text[line:source.Skip(r.Text, line, " ")]
	return source.Insert(line, indent+"# "+directive+" ignore["+d.Rule.ID+"]"+source.Newline(r.Text)), true
}

// commentableLine returns the start of the nearest line at or above offset before which
// a comment is a comment, and not part of a text of several lines.
func commentableLine(doc *yamltree.Document, offset int) int {
	line := source.LineStart(doc.Source, offset)
	var scalars []*yamltree.Node
	for node := range doc.Root.All() {
		if node.IsScalar() && node.Span.Start <= offset {
			scalars = append(scalars, node)
		}
	}
	for i := len(scalars) - 1; i >= 0 && scalars[i].Span.End > line; i-- {
		line = min(line, source.LineStart(doc.Source, scalars[i].Span.Start))
	}
	return line
}
