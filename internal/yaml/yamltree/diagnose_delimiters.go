package yamltree

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
)

// runawayQuote finds a quote that is not closed. It runs to the end of the file,
// or more often to the next value's opening quote, where the parser then fails.
func (d diagnosis) runawayQuote() (source.Problem, bool) {
	open := d.contextAt
	isAtEnd := d.problem == "found unexpected end of stream" || d.problem == "found unexpected document indicator"
	if !isAtEnd && !d.quoteSwallowsKey() {
		open = max(d.quoteEndedByAnother('"'), d.quoteEndedByAnother('\''))
	}
	if open < 0 {
		return source.Problem{}, false
	}
	quote := d.text[open : open+1]
	value, _, _ := strings.Cut(d.text[open:source.LineEnd(d.text, open)], "  # ") // after one space it may be text
	line := source.Span{Start: open, End: open + len(strings.TrimRight(value, " \t"))}
	problem := source.Problem{
		Span: line, Cause: "This quote is never closed", Help: "Add the closing " + quote,
		Fixes: fix("Close the quote", source.Insert(line.End, quote)),
	}
	switch written := line.In(d.text); {
	case quote == `"` && strings.HasSuffix(written, `\"`):
		problem.Help = `A backslash escapes the last quote: write \\ for a backslash, or use single quotes`
		problem.Fixes[0].Manual = strings.Count(written, `\"`)%2 == 1 // it may end a path, as in "C:\temp\"
	case quote == `"` && strings.HasSuffix(written, "”") && !strings.Contains(written, "“"):
		problem.Help = `Close it with a straight quote, since YAML reads ” as text`
		curly := source.Span{Start: line.End - len("”"), End: line.End}
		problem.Fixes = fix("Use a straight quote", source.Edit{Span: curly, Text: quote})
	case otherQuoteAtEnd().MatchString(written):
		problem.Help = "Close it with the same kind of quote, " + quote
		problem.Fixes = fix("Use the same quote", source.Edit{Span: d.character(line.End - 1), Text: quote})
	case strings.Contains(written, " # "):
		problem.Fixes = source.Manual(problem.Fixes)
	}
	return problem, true
}

// otherQuoteAtEnd matches "text' and 'text", but not a final users' or 12".
var otherQuoteAtEnd = lazy.Pattern(`^"[^']*[^'s]'$|^'[^"]*[^"\d]"$`)

// quoteSwallowsKey reports whether the parser failed inside quotes, after they ran into a key that is indented
// no further than their own.
func (d diagnosis) quoteSwallowsKey() bool {
	if d.context != inQuotes || closesAtLineEnd().MatchString(d.text[d.at:]) {
		return false
	}
	own := source.Column(d.text, d.contentStart(d.contextAt))
	for line := source.NextLine(d.text, d.contextAt); line <= d.at && line < len(d.text); {
		_, hasKey := d.valueStart(source.LineEnd(d.text, line))
		if hasKey && skipBlanks(d.text, line)-line <= own {
			return true
		}
		line = source.NextLine(d.text, line)
	}
	return false
}

const inQuotes = "while parsing a quoted scalar"

// closesAtLineEnd matches if the next quote ends a line, and so does not open another value.
var closesAtLineEnd = lazy.Pattern(`^[^"]*"[ \t]*([\r\n]|$)`)

// quoteEndedByAnother returns the offset of an opening quote that is only closed, lines
// later and near the failure, by the quote that opens another value; or -1.
func (d diagnosis) quoteEndedByAnother(quote byte) int {
	start, _ := d.valueStart(d.cause())
	closing := start + strings.IndexByte(d.text[start:source.LineEnd(d.text, start)], quote)
	if closing < start || closing >= d.at {
		return -1
	}
	open := strings.LastIndexByte(d.text[:closing], quote)
	if open < 0 || source.LineEnd(d.text, open) > closing {
		return -1
	}
	value, _ := d.valueStart(open)
	opensValue := value == open && !source.StartsLine(d.text, open)
	opensAnother := closing == start || d.at == closing+1
	if !opensValue || !opensAnother {
		return -1
	}
	return open
}

func (d diagnosis) badEscape() (source.Problem, bool) {
	if d.context != inQuotes {
		return source.Problem{}, false
	}
	backslash := strings.LastIndexByte(d.text[:min(d.at+1, len(d.text))], '\\')
	if d.problem != "found unknown escape character" {
		backslash = d.at - len(`\x`)
	}
	span := source.Span{Start: backslash, End: d.character(backslash + 1).End}
	problem := source.Problem{
		Span: span, Subject: span.In(d.text),
		Cause: "In double quotes a backslash starts an escape, and " + message.Quote(span.In(d.text)) +
			" here is not a valid one",
		Help: `Use single quotes, or write \\ for a backslash`,
	}
	// Single quotes mean the same only if no backslash in the value is a deliberate escape.
	body := d.text[d.contextAt+1 : source.LineEnd(d.text, d.contextAt)]
	if length := strings.IndexByte(body, '"'); length >= 0 && !strings.Contains(body[:length], `\\`) {
		inside := source.Span{Start: d.contextAt + 1, End: d.contextAt + 1 + length}
		edits := append(doubleApostrophes(d.text, inside),
			source.Edit{Span: d.character(d.contextAt), Text: "'"},
			source.Edit{Span: d.character(inside.End), Text: "'"})
		problem.Fixes = fix("Use single quotes", source.Sorted(edits)...)
		problem.Fixes[0].Manual = strings.Contains(body[:length], `\n`) // it may be a line break, or part of C:\new
	}
	return problem, true
}

// strayDelimiter finds a comma or a bracket after a complete value, as JSON would have.
func (d diagnosis) strayDelimiter() (source.Problem, bool) {
	stray := d.restOfLine(d.at)
	written := stray.In(d.text)
	isDelimiter := written == "," || written == "]" || written == "}"
	followsValue := d.at > 0 && strings.ContainsAny(d.text[d.at-1:d.at], `"']}`)
	if !isDelimiter || !followsValue || !strings.Contains(d.context, "block") {
		return source.Problem{}, false
	}
	return source.Problem{
		Span: stray, Subject: written, Cause: "The value ends before this " + message.Quote(written),
		Help: "Remove it. " + quoteHelp, Fixes: fix("Remove the "+message.Quote(written), source.Edit{Span: stray}),
	}, true
}

// slashComment finds a comment of JavaScript in braces or brackets, on the line of the failure or the one above.
func (d diagnosis) slashComment() (source.Problem, bool) {
	if !strings.Contains(d.context, "flow") {
		return source.Problem{}, false
	}
	start := d.lineAbove(d.at).Start
	match := slashes().FindStringSubmatchIndex(d.text[start:source.LineEnd(d.text, d.at)])
	if match == nil {
		return source.Problem{}, false
	}
	span := source.Span{Start: start + match[2], End: start + match[3]}
	return source.Problem{
		Span: span, Cause: "YAML reads this '//' as text", Help: "Start a comment with '#'",
		Fixes: fix("Write '#'", source.Edit{Span: span, Text: "#"}),
	}, true
}

var slashes = lazy.Pattern(`(?:(?:^|[\r\n])[ \t]*|[",{}[\]][ \t]+)(//) [^"\r\n]*(?:[\r\n]|$)`)

// textAfterQuote finds a value that goes on after its closing quote.
func (d diagnosis) textAfterQuote() (source.Problem, bool) {
	start, _ := d.valueStart(d.at)
	before := strings.TrimRight(d.text[:d.at], " ")
	if start >= len(before)-1 {
		return source.Problem{}, false
	}
	quote := d.text[start]
	if quote != '"' && quote != '\'' || before[len(before)-1] != quote {
		return source.Problem{}, false
	}
	value := withCutOff(d.text, d.restOfLine(start))
	problem := source.Problem{
		Span: d.restOfLine(d.at), Cause: "The quoted value ends before this text",
		Help:  `Put the whole value in one pair of quotes; inside them write \" for a double quote`,
		Fixes: quoteFix(d.text, source.Span{Start: d.withLabel(start), End: value.End}),
	}
	if strings.HasPrefix(d.text[start:], `"""`) {
		problem.Help = "YAML has no triple quotes: use one pair, or put '|' after the key and the text below it"
		problem.Fixes = nil
		return problem, true
	}
	escaped := `\"`
	if quote == '\'' {
		problem.Help = "Put the whole value in one pair of quotes; inside single quotes write '' for an apostrophe"
		escaped = "''"
	}
	if value.End > d.at && d.text[value.End-1] == quote && !isBetweenQuotations(value.In(d.text)) {
		var edits []source.Edit
		for at := value.Start + 1; at < value.End-1; at++ {
			if strings.HasPrefix(d.text[at:value.End-1], escaped) {
				at++
			} else if quote == '\'' && backslashInWord().MatchString(d.text[at-1:value.End-1]) {
				edits = append(edits, source.Edit{Span: d.character(at), Text: "'"})
				at++
			} else if d.text[at] == quote {
				edits = append(edits, source.Edit{Span: d.character(at), Text: escaped})
			}
		}
		problem.Fixes = fix("Escape the inner quotes", edits...)
	}
	return problem, true
}

// backslashInWord matches the n\'t of don\'t.
var backslashInWord = lazy.Pattern(`^\w\\'\w`)

// isBetweenQuotations recognises "a" and "b", whose outer quotes are part of the text.
func isBetweenQuotations(value string) bool {
	quote := value[:1]
	first, rest, _ := strings.Cut(value[1:], quote)
	between, last, _ := strings.Cut(rest, quote)
	isQuotation := func(text string) bool { return text != "" && text == strings.TrimSpace(text) }
	isApart := strings.HasPrefix(between, " ") && strings.HasSuffix(between, " ")
	return isQuotation(first) && isApart && isQuotation(strings.TrimSuffix(last, quote))
}

// openBracket returns the offset of the bracket inside which the parser failed.
func (d diagnosis) openBracket() (open int, found bool) {
	open = d.contextAt
	if d.context == "while parsing a flow node" {
		open = strings.LastIndexAny(d.text[:d.at], "[{")
	}
	return open, strings.Contains(d.context, "flow") && open >= 0 && open < len(d.text)
}

// commentInBrackets finds an item such as #general, which hides the closing bracket.
func (d diagnosis) commentInBrackets() (source.Problem, bool) {
	open, found := d.openBracket()
	if !found {
		return source.Problem{}, false
	}
	match := hashInList().FindStringSubmatchIndex(d.text[open:source.LineEnd(d.text, open)])
	if match == nil {
		return source.Problem{}, false
	}
	return source.Problem{
		Span:  source.Span{Start: open + match[2], End: open + match[3]},
		Cause: "YAML reads this '#' as the start of a comment, which hides the ']'", Help: "Put the item in quotes",
	}, true
}

var hashInList = lazy.Pattern(`^\[(?:[^\[\]#"']* )?(#[^\s,\[\]]+)[^\[]*\]`)

func (d diagnosis) unclosedBracket() (source.Problem, bool) {
	open, found := d.openBracket()
	if !found {
		return source.Problem{}, false
	}
	closer := "]"
	if d.text[open] == '{' {
		closer = "}"
	}
	opened := d.character(open)
	opener := opened.In(d.text)
	rest := d.text[open:source.LineEnd(d.text, d.at)]
	if strings.Count(rest, closer) >= strings.Count(rest, opener) || d.closesLater(open, closer) {
		return source.Problem{
			Span: d.character(d.at), Subject: ",", Cause: "Expected ',' or '" + closer + "' here",
			Help:    "Separate items with commas, and put an item in quotes if it has one of , : ? [ ] { }",
			Related: []source.Related{{Span: opened, Message: "inside this bracket"}},
		}, true
	}
	return source.Problem{
		Span: opened, Subject: opener, Cause: "This " + message.Quote(opener) + " is never closed",
		Help:  "Add the '" + closer + "'. " + quoteHelp,
		Fixes: fix("Add the '"+closer+"'", source.Insert(d.restOfLine(open).End, closer)),
	}, true
}

// closesLater reports whether the brackets from open on ever balance.
func (d diagnosis) closesLater(open int, closer string) bool {
	depth := 0
	for _, c := range []byte(d.text[open:]) {
		switch c {
		case d.text[open]:
			depth++
		case closer[0]:
			depth--
			if depth == 0 {
				return true
			}
		}
	}
	return false
}
