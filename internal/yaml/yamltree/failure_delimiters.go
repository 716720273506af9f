package yamltree

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
)

// runawayQuote finds a quote that is not closed. It runs to the end of the file,
// or more often to the next value's opening quote, where the parser then stumbles.
func (s scene) runawayQuote() (Fault, bool) {
	open := s.contextAt
	if s.problem != "found unexpected end of stream" && s.problem != "found unexpected document indicator" {
		if open = s.quoteEndedByAnother(); open < 0 {
			return Fault{}, false
		}
	}
	quote := s.text[open : open+1]
	line := source.Span{Start: open, End: open + len(strings.TrimRight(s.text[open:source.LineEnd(s.text, open)], " \t"))}
	fault := Fault{
		Span: line, Message: "This quote is never closed", Help: "Add the closing " + quote,
		Repair: &Repair{Title: "Close the quote", Edits: []source.Edit{source.Insert(line.End, quote)}},
	}
	if quote == `"` && strings.HasSuffix(line.In(s.text), `\"`) {
		fault.Help = `A backslash escapes the last quote: write \\ for a backslash, or use single quotes`
	}
	return fault, true
}

// quoteEndedByAnother returns the offset of an opening quote that is only closed, lines
// later and near the failure, by the quote that opens another value; or -1.
func (s scene) quoteEndedByAnother() int {
	start, _ := s.valueStart(s.at)
	if s.problem == missingColon {
		start, _ = s.valueStart(s.contextAt)
	}
	closing := start + strings.IndexAny(s.text[start:source.LineEnd(s.text, start)], `"'`)
	if closing < start || closing >= s.at {
		return -1
	}
	quote := s.text[closing]
	open := strings.LastIndexByte(s.text[:closing], quote)
	if open < 0 || source.LineEnd(s.text, open) > closing {
		return -1
	}
	if value, _ := s.valueStart(open); value != open || source.StartsLine(s.text, open) || s.at > closing+1 && closing != start {
		return -1
	}
	return open
}

func (s scene) badEscape() (Fault, bool) {
	if s.context != "while parsing a quoted scalar" {
		return Fault{}, false
	}
	backslash := strings.LastIndexByte(s.text[:min(s.at+1, len(s.text))], '\\')
	if s.problem != "found unknown escape character" {
		backslash = s.at - len(`\x`)
	}
	span := source.Span{Start: backslash, End: s.character(backslash + 1).End}
	fault := Fault{
		Span: span, Message: "In double quotes a backslash starts an escape, and " + message.Quote(span.In(s.text)) + " here is not a valid one",
		Help: `Use single quotes, or write \\ for a backslash`,
	}
	// Single quotes mean the same only if no backslash in the value is a deliberate escape.
	body := s.text[s.contextAt+1 : source.LineEnd(s.text, s.contextAt)]
	if length := strings.IndexByte(body, '"'); length >= 0 && !strings.Contains(body[:length], `\\`) {
		inside := source.Span{Start: s.contextAt + 1, End: s.contextAt + 1 + length}
		edits := append(doubleApostrophes(s.text, inside),
			source.Edit{Span: s.character(s.contextAt), Text: "'"}, source.Edit{Span: s.character(inside.End), Text: "'"})
		fault.Repair = &Repair{Title: "Use single quotes", Edits: source.Sorted(edits)}
	}
	return fault, true
}

// textAfterQuote finds a value that goes on after its closing quote.
func (s scene) textAfterQuote() (Fault, bool) {
	start, _ := s.valueStart(s.at)
	before := strings.TrimRight(s.text[:s.at], " ")
	if start >= len(before)-1 || s.text[start] != '"' && s.text[start] != '\'' || before[len(before)-1] != s.text[start] {
		return Fault{}, false
	}
	value := s.restOfLine(start)
	fault := Fault{
		Span: s.restOfLine(s.at), Message: "The quoted value ends before this text",
		Help: `Put the whole value in one pair of quotes; inside them write \" for a double quote`, Repair: quoteRepair(s.text, value),
	}
	quote, escaped := s.text[start], `\"`
	if quote == '\'' {
		fault.Help, escaped = "Put the whole value in one pair of quotes; inside single quotes write '' for an apostrophe", "''"
	}
	if value.End > s.at && s.text[value.End-1] == quote {
		fault.Repair = &Repair{Title: "Escape the inner quotes"}
		for at := value.Start + 1; at < value.End-1; at++ {
			if strings.HasPrefix(s.text[at:value.End-1], escaped) {
				at++
			} else if s.text[at] == quote {
				fault.Repair.Edits = append(fault.Repair.Edits, source.Edit{Span: s.character(at), Text: escaped})
			}
		}
	}
	return fault, true
}

func (s scene) unclosedBracket() (Fault, bool) {
	open := s.contextAt
	if s.context == "while parsing a flow node" {
		open = strings.LastIndexAny(s.text[:s.at], "[{")
	}
	if !strings.Contains(s.context, "flow") || open < 0 || open >= len(s.text) {
		return Fault{}, false
	}
	closer := "]"
	if s.text[open] == '{' {
		closer = "}"
	}
	opened := s.character(open)
	rest := s.text[open:source.LineEnd(s.text, s.at)]
	if strings.Count(rest, closer) >= strings.Count(rest, opened.In(s.text)) || s.closesLater(open, closer) {
		return Fault{
			Span: s.character(s.at), Message: "Expected ',' or '" + closer + "' here",
			Help:    "Separate items with commas, and put an item in quotes if it has one of , : ? [ ] { }",
			Related: []Note{{opened, "inside this bracket"}},
		}, true
	}
	fault := Fault{Span: opened, Message: "This " + message.Quote(opened.In(s.text)) + " is never closed", Help: "Add the '" + closer + "'. " + quoteHelp}
	fault.Repair = &Repair{Title: "Add the '" + closer + "'", Edits: []source.Edit{source.Insert(s.restOfLine(open).End, closer)}}
	return fault, true
}

// closesLater reports whether the brackets from open on ever balance.
func (s scene) closesLater(open int, closer string) bool {
	depth := 0
	for _, c := range []byte(s.text[open:]) {
		switch c {
		case s.text[open]:
			depth++
		case closer[0]:
			if depth--; depth == 0 {
				return true
			}
		}
	}
	return false
}
