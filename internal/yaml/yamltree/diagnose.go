package yamltree

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
)

// parserError is why yaml.v3 stopped, in its own words. explain turns it into a Problem.
type parserError struct {
	problem, context string // what it found, and what it was reading
	at, contextAt    int    // the offsets of those
	depth            int    // of the nesting
}

const (
	missingColon = "could not find expected ':'"
	// These two come from this package, not from yaml.v3.
	unknownAnchor  = "unknown anchor"
	tooManyPatches = "too many patches"
)

// cause returns the offset of the mistake. The parser misses a colon only on a later line.
func (f *parserError) cause() int {
	if f.problem == missingColon {
		return f.contextAt
	}
	return f.at
}

// diagnosis is a parser's error with the text in which to look for its cause.
// Each method that returns a Problem and a bool looks for one usual mistake.
type diagnosis struct {
	*parserError
	text string
}

// explain turns the parser's complaint into the mistake that a person made.
func (f *parserError) explain(text string) Problem {
	if f.problem == tooManyPatches {
		return tooLarge(source.At(0), "The file has thousands of forms that only PyYAML reads, such as {key:[1]}")
	}
	d := diagnosis{f, text}
	if f.depth > MaxDepth {
		return tooDeep(d.character(f.at))
	}
	// The order matters: an earlier cause can look like a later one to the parser.
	for _, cause := range []func() (source.Problem, bool){
		d.conflictMarker, d.runawayQuote, d.tab, d.badEscape, d.oddSpace, d.hiddenLineBreak,
		d.missingAnchor, d.directive, d.slashComment, d.strayDelimiter, d.specialStart, d.textAfterQuote,
		d.commentInBrackets, d.unclosedBracket, d.colonInValue, d.keyWithoutColon, d.indentation,
	} {
		if problem, found := cause(); found {
			return Problem{Syntax, problem}
		}
	}
	_, expected, _ := strings.Cut(f.problem, " '") // as in "did not find expected ',' or ']'"
	expected, _, _ = strings.Cut(expected, "'")
	return Problem{Syntax, source.Problem{
		Span:    d.character(f.at),
		Subject: expected,
		Cause:   strings.TrimSpace("Invalid YAML: " + f.problem + " " + f.context),
		Help:    "Check the indentation and punctuation here. " + quoteHelp,
	}}
}

// character returns the span of the character at offset, or an empty span at a line's end.
func (d diagnosis) character(at int) source.Span {
	if at >= len(d.text) || breakLength(d.text, at) > 0 {
		return source.At(at)
	}
	_, size := utf8.DecodeRuneInString(d.text[at:])
	return source.Span{Start: at, End: at + size}
}

// restOfLine runs from offset to the last character before a comment or the line's end.
func (d diagnosis) restOfLine(at int) source.Span {
	rest, _, _ := strings.Cut(d.text[at:source.LineEnd(d.text, at)], " #")
	return source.Span{Start: at, End: at + len(strings.TrimRight(rest, " \t"))}
}

// quoteRest returns the fix that quotes a line from offset on.
func (d diagnosis) quoteRest(at int) []source.Fix {
	return quoteFix(d.text, d.restOfLine(d.withLabel(at)))
}

// withLabel returns where the text that goes on at offset starts. In an item such as "- Rule: `main` stays",
// that is at the label, since a key would not start with a capital.
func (d diagnosis) withLabel(at int) int {
	line := source.LineStart(d.text, at)
	if label := itemWithLabel().FindStringSubmatchIndex(d.text[line:at]); label != nil {
		return line + label[2]
	}
	return at
}

var itemWithLabel = lazy.Pattern(`^ *- +(\p{Lu}[\pL\d ]*): +$`)

// contentStart returns the offset after the indentation of the line that holds at.
func (d diagnosis) contentStart(at int) int { return skipBlanks(d.text, source.LineStart(d.text, at)) }

// lineAbove returns the content of the last line that is not blank before the one that holds offset.
// It is empty if there is none.
func (d diagnosis) lineAbove(at int) source.Span {
	end := len(strings.TrimRight(d.text[:source.LineStart(d.text, at)], " \t\r\n"))
	return source.Span{Start: min(d.contentStart(end), end), End: end}
}

// valueStart returns where the value begins on the line that holds offset, past dashes and a key.
func (d diagnosis) valueStart(at int) (start int, hasKey bool) {
	start = d.contentStart(at)
	for isMarker(d.text, start, "-") {
		start = skipBlanks(d.text, start+1)
	}
	end := start
	for end < at && !endsToken(d.text, end) && d.text[end] != ':' {
		end++
	}
	if end > start && end < at && isMarker(d.text, end, ":") {
		return skipBlanks(d.text, end+1), true
	}
	return start, false
}

func (d diagnosis) conflictMarker() (source.Problem, bool) {
	for at := source.TextStart(d.text); at < len(d.text); at = source.NextLine(d.text, at) {
		if isMarker(d.text, at, "<<<<<<<") {
			return source.Problem{
				Span:  source.Span{Start: at, End: source.LineEnd(d.text, at)},
				Cause: "The file has an unresolved merge conflict",
				Help:  "Keep one side, and delete the <<<<<<<, ======= and >>>>>>> lines",
			}, true
		}
	}
	return source.Problem{}, false
}

// directive finds a line that is for a template engine, such as Jinja's {% if a %} or Helm's {{- if .A }}.
func (d diagnosis) directive() (source.Problem, bool) {
	line := d.restOfLine(d.contentStart(d.cause()))
	written := line.In(d.text)
	isJinja := strings.HasPrefix(written, "{%") && strings.HasSuffix(written, "%}")
	isHelm := strings.HasPrefix(written, "{{-") && strings.HasSuffix(written, "}}")
	return source.Problem{
		Span: line, Cause: "This line is for a template engine, and is not YAML",
		Help: "Lint the files that the template makes, and list this one under 'exclude' in the config",
	}, isJinja || isHelm
}

func (d diagnosis) tab() (source.Problem, bool) {
	line := source.LineStart(d.text, d.at)
	at := d.at
	if !strings.HasPrefix(d.text[at:], "\t") {
		indent := strings.IndexByte(d.text[line:skipBlanks(d.text, line)], '\t')
		if indent < 0 || strings.Contains(d.context, "quoted") {
			return source.Problem{}, false
		}
		at = line + indent
	}
	// Later lines are likely indented the same way, and the fix must cover them too.
	c := cursor{text: d.text}
	c.noteTabs(source.Span{Start: at, End: skipBlanks(d.text, at)})
	for next := source.NextLine(d.text, at); next < len(d.text); next = source.NextLine(d.text, next) {
		if d.text[next] == '\t' {
			c.noteTabs(source.Span{Start: next, End: skipBlanks(d.text, next)})
		}
	}
	return tabProblem(d.text, c.tabs), true
}

// misplacedOddSpace has a group for an odd space in a line's indentation, or after a colon. Japanese text has
// full-width ones there too, so those count only beside a key or a dash.
var misplacedOddSpace = lazy.Pattern(`^(?:[ -]*|[^\x{a0}]*:)(\x{a0})|` +
	`^[ -]*` + keyOrDash + `(\x{3000})|^[ -]*(\x{3000})[ \x{3000}]*` + keyOrDash)

const keyOrDash = `(?:-|["']?[\w$.-]+["']?:)`

func (d diagnosis) oddSpace() (source.Problem, bool) {
	at := d.cause()
	start := source.LineStart(d.text, at)
	match := misplacedOddSpace().FindStringSubmatchIndex(d.text[start:source.LineEnd(d.text, at)])
	if match == nil {
		return source.Problem{}, false
	}
	return d.oddSpaceAt(start + max(match[2], match[4], match[6])), true // the other groups are at -1
}

func (d diagnosis) oddSpaceAt(at int) source.Problem {
	span := source.Span{Start: at, End: source.Skip(d.text, at, source.OddSpaces)}
	spaces := strings.Repeat(" ", utf8.RuneCountInString(span.In(d.text)))
	return source.Problem{
		Span: span, Cause: "This is " + source.OddSpaceAt(d.text[at:]) + ", which YAML reads as text",
		Help:  "Type an ordinary space",
		Fixes: fix("Replace with an ordinary space", source.Edit{Span: span, Text: spaces}),
	}
}

// hiddenLineBreak finds a character that ends a line for YAML, and not for an editor. Word processors write them.
func (d diagnosis) hiddenLineBreak() (source.Problem, bool) {
	before := strings.TrimRight(d.text[:d.cause()], " ")
	r, size := utf8.DecodeLastRuneInString(before)
	if !strings.ContainsRune("\u0085\u2028\u2029", r) {
		return source.Problem{}, false
	}
	span := source.Span{Start: len(before) - size, End: len(before)}
	return source.Problem{
		Span: span, Cause: fmt.Sprintf("YAML reads this invisible character (%U) as a line break", r),
		Help:  "Type an ordinary space",
		Fixes: fix("Replace with an ordinary space", source.Edit{Span: span, Text: " "}),
	}, true
}

func (d diagnosis) missingAnchor() (source.Problem, bool) {
	if d.problem != unknownAnchor {
		return source.Problem{}, false
	}
	span := source.Span{Start: d.at, End: anchorEnd(d.text, d.at)}
	name := span.In(d.text)[1:]
	problem := source.Problem{
		Span: span, Subject: "*" + name,
		Cause: "YAML reads " + message.Quote("*"+name) + " as an alias, and no anchor " +
			message.Quote("&"+name) + " comes before it",
		Help: "Define the anchor first. " + quoteHelp, Fixes: d.quoteRest(d.at),
	}
	// In a file with anchors, a lone *word is a misspelt alias and not text.
	if anchors := anchorNames(d.text[:d.at]); anchors != nil && d.restOfLine(d.at) == span {
		problem.Help = "Define it first, or use an anchor above, such as " + message.Quote("*"+anchors[len(anchors)-1])
		problem.Fixes = nil
		if meant, ok := message.Meant(name, anchors); ok {
			problem.Help = message.DidYouMean("*" + meant)
			problem.Fixes = fix("Replace with "+message.Quote("*"+meant), source.Edit{Span: span, Text: "*" + meant})
		}
	}
	return problem, true
}

func anchorNames(text string) (names []string) {
	for word := range strings.FieldsSeq(text) {
		if len(word) > 1 && word[0] == '&' && anchorEnd(word, 0) == len(word) {
			names = append(names, word[1:])
		}
	}
	return names
}

// specialStart finds text that starts with one of YAML's indicators.
func (d diagnosis) specialStart() (source.Problem, bool) {
	start, hasKey := d.valueStart(d.at)
	rest := d.restOfLine(start)
	value := rest.In(d.text)
	if rest.Empty() || start > d.at {
		return source.Problem{}, false
	}
	isIndicator := strings.ContainsAny(value[:1], "*&!|>`@%,]}")
	startsEntry := isMarker(value, 0, ":") || hasKey && (isMarker(value, 0, "-") || isMarker(value, 0, "?"))
	hasTextAfterBrackets := strings.ContainsAny(value[:1], "[{") && strings.Contains(d.context, "block") && d.at > start
	switch {
	case isIndicator && source.StartsLine(d.text, start) && !strings.Contains(d.context, "flow"):
		return d.strayIndicator(start), true
	case d.problem == "found character that cannot start any token" && d.at < len(d.text):
		return d.startsWith(d.at), true
	case source.StartsLine(d.text, start): // it is no value
	case strings.HasPrefix(value, "{{"):
		return template(rest, quoteFix(d.text, rest)), true
	case isIndicator || startsEntry || hasTextAfterBrackets:
		return d.startsWith(start), true
	}
	if d.context == "while scanning an alias" { // after a key of several words
		return d.startsWith(d.contextAt), true
	}
	return source.Problem{}, false
}

func (d diagnosis) strayIndicator(at int) source.Problem {
	if strings.HasPrefix(d.text[at:], "```") {
		return source.Problem{
			Span: d.restOfLine(at), Cause: "A Markdown code fence is not YAML",
			Help: "Remove the fences around the YAML. A fence that is part of block text must be indented with it",
		}
	}
	first := d.character(at)
	problem := source.Problem{
		Span:    first,
		Subject: first.In(d.text),
		Cause:   "A line cannot start with " + message.Quote(first.In(d.text)) + " here",
		Help: "Remove it. If the line is part of the text above, indent it as far as that text, " +
			"or put the text in quotes",
	}
	if strings.HasPrefix(d.text[at:], "* ") && strings.HasSuffix(d.lineAbove(at).In(d.text), ":") {
		problem.Help = "Start each item of a list with '- '. For text of several lines, put '|' after the key"
		problem.Fixes = fix("Start each item with '- '", d.bulletsToDashes(at)...)
	}
	return problem
}

// bulletsToDashes replaces the * at offset, and each in the same column of the lines right below.
func (d diagnosis) bulletsToDashes(at int) (edits []source.Edit) {
	column := source.Column(d.text, at)
	bullet := d.text[at-column : at+len("* ")]
	for line := at - column; strings.HasPrefix(d.text[line:], bullet); line = source.NextLine(d.text, line) {
		edits = append(edits, source.Edit{Span: d.character(line + column), Text: "-"})
	}
	return edits
}

var startsSentence = lazy.Pattern(`^[-+]? *\pL`)

func (d diagnosis) startsWith(at int) source.Problem {
	first := d.character(at)
	problem := source.Problem{
		Span:    first,
		Subject: first.In(d.text),
		Cause:   "A value without quotes cannot start with " + message.Quote(first.In(d.text)),
		Help:    quoteTitle,
		Fixes:   d.quoteRest(at),
	}
	switch first.In(d.text) {
	case "|", ">":
		problem.Help = "Start block text on the next line, or put the value in quotes"
		if startsSentence().MatchString(d.text[first.End:]) { // quotes would keep the sign, as "> 80%" needs
			problem.Fixes = source.Manual(problem.Fixes)
		}
	case "*", "&":
		problem.Help = "Put the value in quotes; outside them it starts an alias or an anchor"
	case "[":
		if box := d.text[at:min(at+len("[ ] "), len(d.text))]; box == "[ ] " || strings.EqualFold(box, "[x] ") {
			problem.Help = "For a Markdown checklist, put '|' after the key above. For one item, put it in quotes"
		}
	case "-":
		problem.Help = "Start a list on the next line, or put the value in quotes"
	}
	return problem
}
