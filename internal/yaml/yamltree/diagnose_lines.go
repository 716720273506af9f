package yamltree

import (
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
)

// The causes in this file are in the shape of a line: its colon, its dash or its indentation.

func (d diagnosis) colonInValue() (source.Problem, bool) {
	if d.problem != "mapping values are not allowed in this context" {
		return source.Problem{}, false
	}
	start, hasKey := d.valueStart(d.at)
	if !hasKey && !strings.ContainsFunc(d.text[start:d.at], unicode.IsSpace) {
		return d.keyInsideText(start), true
	}
	problem := source.Problem{
		Span: d.character(d.at), Cause: "YAML reads a colon before a space or a line's end as the end of a key",
		Help: quoteTitle, Fixes: d.quoteRest(start),
	}
	isWrapped := source.StartsLine(d.text, start)
	if isWrapped || d.restOfLine(start).End == d.at+len(":") {
		problem.Help = quoteTitle + ". For text of several lines, put '|' after the key, and start on the next line"
	}
	return problem, true
}

// keyInsideText explains a key that the parser took for more of the line above.
func (d diagnosis) keyInsideText(key int) source.Problem {
	above := strings.TrimRight(d.text[:key], " \t\r\n-")
	start, hasKey := d.valueStart(len(above))
	isItem := strings.Contains(d.text[source.LineStart(d.text, start):start], "-")
	if !hasKey && start < len(above) && (!isItem || gluedKey().MatchString(above[start:])) {
		return d.notAKey(start)
	}
	if line := d.lineAbove(key); gluedDash().MatchString(line.In(d.text)) {
		return d.notAKey(line.Start)
	}
	return source.Problem{
		Span:  source.Span{Start: key, End: d.character(d.at).End},
		Cause: "This key is indented under a value, so YAML reads it as more of that text",
		Help:  "Line it up with the keys that it belongs with. If it is text, put the whole value in quotes",
	}
}

var (
	gluedKey     = lazy.Pattern(`^[a-z_]+:\w\S*$`)
	wideColonKey = lazy.Pattern(`^\w+：`)
	gluedDash    = lazy.Pattern(`^-[a-z_]+: `)
)

func (d diagnosis) keyWithoutColon() (source.Problem, bool) {
	if d.problem != missingColon {
		return source.Problem{}, false
	}
	problem := d.notAKey(d.contextAt)
	if header := d.lineAbove(d.contextAt); blockHeader().MatchString(header.In(d.text)) && problem.Fixes == nil {
		explainBlockText(&problem, header)
	}
	return problem, true
}

func (d diagnosis) notAKey(at int) source.Problem {
	line := d.restOfLine(at)
	word := d.text[at:tokenEnd(d.text, at)]
	colon := strings.IndexByte(word, ':')
	switch {
	case source.OddSpaceAt(word) != "":
		return d.oddSpaceAt(at)
	case wideColonKey().MatchString(word):
		return d.wideColon(at + strings.Index(word, "："))
	case colon > 0 && colon < len(word)-1:
		return d.missingSpace(at+colon, "colon after a key")
	case len(word) > 1 && word[0] == '-' && word[1] != '-':
		return d.missingSpace(at, "dash of a list item")
	}
	return source.Problem{
		Span: line, Subject: "key: value", Cause: "This line is neither 'key: value' nor a list item",
		Help: "Add the colon after the key. If the line continues the text above, indent it",
	}
}

func (d diagnosis) wideColon(at int) source.Problem {
	span := d.character(at)
	span.End = source.Skip(d.text, span.End, " "+source.OddSpaces)
	colon := ": "
	if span.End == source.LineEnd(d.text, at) {
		colon = ":"
	}
	return source.Problem{
		Span: d.character(at), Cause: "This is a full-width colon (U+FF1A), which YAML reads as text",
		Help:  "Type an ordinary colon and a space",
		Fixes: fix("Replace with an ordinary colon", source.Edit{Span: span, Text: colon}),
	}
}

func (d diagnosis) missingSpace(at int, what string) source.Problem {
	if source.OddSpaceAt(d.text[at+1:]) != "" {
		return d.oddSpaceAt(at + 1)
	}
	return source.Problem{
		Span: d.character(at), Cause: "The " + what + " needs a space after it", Help: "Add the space",
		Fixes: fix("Insert a space", source.Insert(at+1, " ")),
	}
}

func (d diagnosis) indentation() (source.Problem, bool) {
	inBlock := strings.Contains(d.context, "block") || d.problem == "did not find expected <document start>"
	if !inBlock || d.at >= len(d.text) || !source.StartsLine(d.text, d.at) {
		return source.Problem{}, false
	}
	problem := source.Problem{
		Span:  source.Span{Start: d.at, End: tokenEnd(d.text, d.at)},
		Cause: "The indentation of this line matches no list or mapping that it could belong to",
		Help:  "Line it up with its neighbours: keys under keys, dashes under dashes",
	}
	if d.context != "" && d.contextAt < d.at {
		block := source.Span{Start: d.contextAt, End: tokenEnd(d.text, d.contextAt)}
		problem.Related = []source.Related{{Span: block, Message: "the enclosing block starts here"}}
	}
	if empty, found := d.emptyCollectionAbove(); found {
		brackets := message.Quote(empty.In(d.text))
		problem.Cause = "This line cannot add to the " + brackets + " above it"
		problem.Help = "Remove the " + brackets + ", or line this up with its neighbours"
		problem.Related = []source.Related{{Span: empty, Message: "the value ends here"}}
	} else if _, hasKey := d.valueStart(source.LineEnd(d.text, d.at)); !hasKey {
		d.explainText(&problem)
	}
	return problem, true
}

// emptyCollectionAbove returns the [] or {} above the failing line, if that line is placed as its first entry.
func (d diagnosis) emptyCollectionAbove() (empty source.Span, found bool) {
	above := d.lineAbove(d.at)
	value, _ := d.valueStart(above.End)
	empty = d.restOfLine(value)
	key := above.End - len(strings.TrimLeft(above.In(d.text), "- "))
	depth := source.Column(d.text, d.at) - source.Column(d.text, key)
	if isMarker(d.text, d.at, "-") {
		return empty, empty.In(d.text) == "[]" && depth >= 0
	}
	return empty, empty.In(d.text) == "{}" && depth > 0
}

// explainText rewords a problem of indentation, if the line is likely meant as more of a text above it.
func (d diagnosis) explainText(problem *source.Problem) {
	above := d.lineAbove(d.at)
	header, isBlockText := d.blockTextAbove()
	mayBeItem := !isBlockText && isMarker(d.text, d.at, "-")
	switch {
	case IsHeading(above.In(d.text)) && !mayBeItem:
		problem.Cause = "YAML reads the heading above this line as a comment, which ends the text"
		problem.Help = "Put '|' after the key, and indent the whole text under it"
		problem.Related = []source.Related{{Span: above, Message: "the heading"}}
		if isBlockText {
			problem.Help = "Indent the heading as far as the text"
		}
	case isBlockText:
		explainBlockText(problem, header)
	}
}

func explainBlockText(problem *source.Problem, header source.Span) {
	problem.Cause = "This line is indented too little to be part of the block text above it"
	problem.Help = "Indent each line past the key, and at least as far as the first line, even a blank one"
	problem.Related = []source.Related{{Span: header, Message: "the text starts here"}}
}

// blockTextAbove returns the line with the | or > whose text the failing line follows, if there is one.
func (d diagnosis) blockTextAbove() (header source.Span, found bool) {
	for line := d.lineAbove(d.at); !line.Empty(); line = d.lineAbove(line.Start) {
		if blockHeader().MatchString(line.In(d.text)) {
			return line, true
		}
		_, hasKey := d.valueStart(line.End)
		if hasKey && source.Column(d.text, line.Start) <= source.Column(d.text, d.at) {
			break
		}
	}
	return header, false
}

var blockHeader = lazy.Pattern(`^\w+: +[|>][+-]?$`)
