package yamltree

import (
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/source"
)

// The causes in this file are in the shape of a line: its colon, its dash or its indentation.

func (s scene) colonInValue() (Fault, bool) {
	if s.problem != "mapping values are not allowed in this context" {
		return Fault{}, false
	}
	start, hasKey := s.valueStart(s.at)
	if !hasKey && !strings.ContainsFunc(s.text[start:s.at], unicode.IsSpace) {
		return s.keyInsideText(start), true
	}
	return Fault{
		Span: s.character(s.at), Message: "YAML reads a colon before a space or a line's end as the end of a key",
		Help: "Put the value in quotes", Repair: quoteRepair(s.text, s.restOfLine(start)),
	}, true
}

// keyInsideText explains a key that the parser took for more of the line above.
func (s scene) keyInsideText(key int) Fault {
	above := strings.TrimRight(s.text[:key], " \t\r\n-")
	start, hasKey := s.valueStart(len(above))
	if !hasKey && start < len(above) && !strings.Contains(s.text[source.LineStart(s.text, start):start], "-") {
		return s.notAKey(start)
	}
	return Fault{
		Span: source.Span{Start: key, End: s.character(s.at).End}, Message: "This key is indented under a value, so YAML reads it as more of that text",
		Help: "Line it up with the keys that it belongs with. If it is text, put the whole value in quotes",
	}
}

func (s scene) keyWithoutColon() (Fault, bool) {
	if s.problem != missingColon {
		return Fault{}, false
	}
	return s.notAKey(s.contextAt), true
}

func (s scene) notAKey(at int) Fault {
	line := s.restOfLine(at)
	word := s.text[at:tokenEnd(s.text, at)]
	colon := strings.IndexByte(word, ':')
	switch {
	case strings.HasPrefix(word, "\u00a0"):
		return s.noBreakSpaceAt(at)
	case colon > 0 && colon < len(word)-1:
		return s.missingSpace(at+colon, "colon after a key")
	case len(word) > 1 && word[0] == '-' && word[1] != '-':
		return s.missingSpace(at, "dash of a list item")
	}
	return Fault{
		Span: line, Message: "This line is neither 'key: value' nor a list item",
		Help: "Add the colon after the key. If the line continues the text above, indent it",
	}
}

func (s scene) missingSpace(at int, what string) Fault {
	if strings.HasPrefix(s.text[at+1:], "\u00a0") {
		return s.noBreakSpaceAt(at + 1)
	}
	return Fault{
		Span: s.character(at), Message: "The " + what + " needs a space after it", Help: "Add the space",
		Repair: &Repair{Title: "Insert a space", Edits: []source.Edit{source.Insert(at+1, " ")}},
	}
}

func (s scene) indentation() (Fault, bool) {
	if !strings.Contains(s.context, "block") && s.problem != "did not find expected <document start>" || s.at >= len(s.text) {
		return Fault{}, false
	}
	if !source.StartsLine(s.text, s.at) {
		return Fault{}, false
	}
	fault := Fault{
		Span:    source.Span{Start: s.at, End: tokenEnd(s.text, s.at)},
		Message: "The indentation of this line matches no list or mapping that it could belong to",
		Help:    "Line it up with its neighbours: keys under keys, dashes under dashes",
	}
	if s.context != "" && s.contextAt < s.at {
		fault.Related = []Note{{source.Span{Start: s.contextAt, End: tokenEnd(s.text, s.contextAt)}, "the enclosing block starts here"}}
	}
	return fault, true
}
