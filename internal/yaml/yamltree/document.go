package yamltree

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/source"
)

// The limits of what is read. Past one of them a file gets a TooLarge problem and no tree.
const (
	MaxBytes = 4 << 20
	MaxDepth = 200
	MaxNodes = 1_000_000 // with aliases expanded
	maxText  = 64 << 20  // likewise
)

// Document is a parsed file.
type Document struct {
	Source string
	// ASCII says that Source has only printable ASCII, tabs and line breaks.
	ASCII bool
	// Root is nil if the file holds no document, or a problem kept it from being read.
	Root *Node
	// Nodes counts the nodes of Root, with aliases expanded.
	Nodes int
	// HasRepeats says that some mapping has a key twice.
	HasRepeats bool
	// Problems are the reasons why PyYAML would refuse the file.
	Problems []Problem
	// Comments run from "#" to the end of the line. Without a Root they are a guess.
	Comments []source.Span
}

// Class says at which step a file is refused.
type Class uint8

// The classes of problem.
const (
	Encoding Class = iota
	Syntax
	TooLarge
)

// A Problem is a reason why PyYAML refuses a file, with the step at which it does.
// A syntax problem has a fix only if the file then parses.
type Problem struct {
	Class Class
	source.Problem
}

// Parse reads the text of a file. It continues after a problem wherever the structure is still clear.
func Parse(text string) *Document {
	doc := parse(text)
	for i := range doc.Problems {
		// A fix is a guess from the text around the problem, so it is tried before it is offered.
		if problem := &doc.Problems[i]; problem.Class == Syntax && problem.Fixes != nil {
			if len(doc.Problems) > 1 || len(parse(source.Apply(text, problem.Fixes[0].Edits)).Problems) > 0 {
				problem.Fixes = nil
			}
		}
	}
	if doc.Root == nil && !doc.Has(TooLarge) {
		doc.Comments = guessComments(text)
	}
	return doc
}

// Has reports whether the document has a problem of the class.
func (d *Document) Has(class Class) bool {
	return slices.ContainsFunc(d.Problems, func(problem Problem) bool { return problem.Class == class })
}

// parse is Parse with its fixes untried.
func parse(text string) *Document {
	doc := &Document{Source: text}
	if len(text) > MaxBytes {
		doc.Problems = []Problem{tooLarge(source.At(0), fmt.Sprintf("The file is larger than %d MiB", MaxBytes>>20))}
		return doc
	}
	readable := text
	doc.ASCII = isPlainASCII(text)
	if !doc.ASCII {
		doc.Problems, readable = checkEncoding(text)
	}
	badBytes := doc.Problems
	if readable == "" {
		return doc
	}
	reader := newReader(readable)
	for {
		parsed, failed := reader.read()
		if failed != nil {
			if len(badBytes) == 0 { // otherwise the substitute for a bad byte may be the cause
				doc.Problems = []Problem{failed.explain(text)}
			}
			return doc
		}
		if parsed.root == nil {
			return doc
		}
		builder := builder{cursor: cursor{text: readable}, patched: reader.patched(), badBytes: badBytes}
		root := builder.document(parsed)
		switch {
		case builder.limit != nil:
			doc.Problems = []Problem{*builder.limit}
		case len(builder.gluedColons) > 0: // PyYAML ends a key at each, so read again with a space after them
			reader.insert(" ", builder.gluedColons)
			continue
		default:
			doc.Root = root
			doc.Nodes = builder.size.nodes
			doc.Comments = builder.comments
			doc.HasRepeats = builder.hasRepeats
			doc.Problems = append(doc.Problems, builder.problems...)
		}
		return doc
	}
}

func tooLarge(span source.Span, cause string) Problem {
	return Problem{TooLarge, source.Problem{
		Span: span, Cause: cause + ", which is past actionlint's limit",
		Help: "Make the action smaller, or exclude the file in .actionlint.yaml",
	}}
}

func tooDeep(span source.Span) Problem {
	return tooLarge(span, fmt.Sprintf("The nesting is deeper than %d levels", MaxDepth))
}

// guessComments finds what looks like a comment in a file that does not parse.
func guessComments(text string) []source.Span {
	var comments []source.Span
	for at := 0; ; {
		next := strings.IndexByte(text[at:], '#')
		if next < 0 {
			return comments
		}
		at += next
		if at > 0 && text[at-1] != ' ' && !source.StartsLine(text, at) {
			at++
			continue
		}
		end := source.LineEnd(text, at)
		comments = append(comments, source.Span{Start: at, End: end})
		at = end
	}
}
