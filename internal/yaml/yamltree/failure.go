package yamltree

import (
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
)

// failure is why yaml.v3 stopped, in its own words.
type failure struct {
	problem, context string
	at, contextAt    int
	depth            int
}

const (
	missingColon = "could not find expected ':'"
	// Problems that are ours to name.
	unknownAnchor  = "unknown anchor"
	tooManyPatches = "too many patches"
)

// scene is a failure with the text around it.
type scene struct {
	*failure
	text string
}

// explain turns the parser's complaint into the mistake that a person made.
func (f *failure) explain(text string) Fault {
	if f.problem == tooManyPatches {
		return tooLarge(source.At(0), "The file has thousands of forms that only PyYAML reads, such as {key:[1]}")
	}
	s := scene{f, text}
	if f.depth > MaxDepth {
		return tooDeep(s.character(f.at))
	}
	// The order matters: an early cause derails the parser in ways that look like the later ones.
	for _, cause := range []func() (Fault, bool){
		s.conflictMarker, s.runawayQuote, s.tab, s.badEscape, s.noBreakSpace, s.missingAnchor,
		s.specialStart, s.textAfterQuote, s.unclosedBracket, s.colonInValue, s.keyWithoutColon, s.indentation,
	} {
		if fault, found := cause(); found {
			fault.Class = Syntax
			return fault
		}
	}
	return Fault{
		Class: Syntax, Span: s.character(f.at), Message: strings.TrimSpace("Invalid YAML: " + f.problem + " " + f.context),
		Help: "Check the indentation and punctuation here. " + quoteHelp,
	}
}

// character returns the span of the character at offset, or an empty span at a line's end.
func (s scene) character(at int) source.Span {
	if at >= len(s.text) || breakLength(s.text, at) > 0 {
		return source.At(at)
	}
	_, size := utf8.DecodeRuneInString(s.text[at:])
	return source.Span{Start: at, End: at + size}
}

// restOfLine runs from offset to the last character before a comment or the line's end.
func (s scene) restOfLine(at int) source.Span {
	rest, _, _ := strings.Cut(s.text[at:source.LineEnd(s.text, at)], " #")
	return source.Span{Start: at, End: at + len(strings.TrimRight(rest, " \t"))}
}

// valueStart returns where the value begins on the line that holds offset, past dashes and a key.
func (s scene) valueStart(at int) (start int, hasKey bool) {
	start = skipBlanks(s.text, source.LineStart(s.text, at))
	for isMarker(s.text, start, "-") {
		start = skipBlanks(s.text, start+1)
	}
	end := start
	for end < at && !endsToken(s.text, end) && s.text[end] != ':' {
		end++
	}
	if end > start && end < at && isMarker(s.text, end, ":") {
		return skipBlanks(s.text, end+1), true
	}
	return start, false
}

func (s scene) conflictMarker() (Fault, bool) {
	for at := source.LineStart(s.text, 0); at < len(s.text); at = source.NextLine(s.text, at) {
		if isMarker(s.text, at, "<<<<<<<") {
			return Fault{
				Span: source.Span{Start: at, End: source.LineEnd(s.text, at)}, Message: "The file has an unresolved merge conflict",
				Help: "Keep one side, and delete the <<<<<<<, ======= and >>>>>>> lines",
			}, true
		}
	}
	return Fault{}, false
}

func (s scene) tab() (Fault, bool) {
	line := source.LineStart(s.text, s.at)
	at := s.at
	if !strings.HasPrefix(s.text[at:], "\t") {
		indent := strings.IndexByte(s.text[line:skipBlanks(s.text, line)], '\t')
		if indent < 0 || strings.Contains(s.context, "quoted") {
			return Fault{}, false
		}
		at = line + indent
	}
	// Later lines are likely indented the same way, and the repair must mend them too.
	c := cursor{text: s.text}
	c.noteTabs(source.Span{Start: at, End: skipBlanks(s.text, at)})
	for next := source.NextLine(s.text, at); next < len(s.text); next = source.NextLine(s.text, next) {
		if s.text[next] == '\t' {
			c.noteTabs(source.Span{Start: next, End: skipBlanks(s.text, next)})
		}
	}
	return tabFault(s.text, c.tabs), true
}

func (s scene) noBreakSpace() (Fault, bool) {
	at := s.at
	if s.problem == missingColon {
		at = s.contextAt
	}
	line := source.LineStart(s.text, at)
	before, _, found := strings.Cut(s.text[line:source.LineEnd(s.text, at)], "\u00a0")
	if !found || strings.Trim(before, " -") != "" && !strings.HasSuffix(before, ":") {
		return Fault{}, false
	}
	return s.noBreakSpaceAt(line + len(before)), true
}

func (s scene) noBreakSpaceAt(at int) Fault {
	span := s.character(at)
	for strings.HasPrefix(s.text[span.End:], "\u00a0") {
		span.End += len("\u00a0")
	}
	spaces := strings.Repeat(" ", utf8.RuneCountInString(span.In(s.text)))
	return Fault{
		Span: span, Message: "This is a no-break space (U+00A0), which YAML reads as text", Help: "Type an ordinary space",
		Repair: &Repair{Title: "Replace with an ordinary space", Edits: []source.Edit{{Span: span, Text: spaces}}},
	}
}

func (s scene) missingAnchor() (Fault, bool) {
	if s.problem != unknownAnchor {
		return Fault{}, false
	}
	span := source.Span{Start: s.at, End: anchorEnd(s.text, s.at)}
	name := span.In(s.text)[1:]
	fault := Fault{
		Span: span, Message: "YAML reads " + message.Quote("*"+name) + " as an alias, and no anchor " + message.Quote("&"+name) + " comes before it",
		Help: "Define the anchor first. " + quoteHelp, Repair: quoteRepair(s.text, s.restOfLine(s.at)),
	}
	// In a file with anchors, a lone *word is a misspelt alias and not text.
	if anchors := anchorNames(s.text[:s.at]); anchors != nil && s.restOfLine(s.at) == span {
		fault.Help, fault.Repair = "Define it first, or use an anchor above, such as "+message.Quote("*"+anchors[len(anchors)-1]), nil
		if meant, ok := message.Meant(name, anchors); ok {
			fault.Help = message.DidYouMean("*" + meant)
			fault.Repair = &Repair{Title: "Replace with " + message.Quote("*"+meant), Edits: []source.Edit{{Span: span, Text: "*" + meant}}}
		}
	}
	return fault, true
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
func (s scene) specialStart() (Fault, bool) {
	start, hasKey := s.valueStart(s.at)
	rest := s.restOfLine(start)
	value := rest.In(s.text)
	isIndicator := strings.IndexAny(value, "*&!|>`@%,]}") == 0
	switch {
	case rest.Empty() || start > s.at:
	case isIndicator && source.StartsLine(s.text, start) && !strings.Contains(s.context, "flow"):
		return s.strayIndicator(start), true
	case s.problem == "found character that cannot start any token" && s.at < len(s.text):
		return s.startsWith(s.at), true
	case source.StartsLine(s.text, start):
	case strings.HasPrefix(value, "{{"):
		return Fault{Span: rest, Message: templateMessage, Help: templateHelp, Repair: quoteRepair(s.text, rest)}, true
	case isIndicator, isMarker(value, 0, ":"), hasKey && (isMarker(value, 0, "-") || isMarker(value, 0, "?")),
		strings.ContainsAny(value[:1], "[{") && strings.Contains(s.context, "block") && s.at > start:
		return s.startsWith(start), true
	}
	return Fault{}, false
}

func (s scene) strayIndicator(at int) Fault {
	if strings.HasPrefix(s.text[at:], "```") {
		return Fault{
			Span: s.restOfLine(at), Message: "A Markdown code fence is not YAML",
			Help: "Remove the fences around the action. A fence that is part of block text must be indented with it",
		}
	}
	first := s.character(at)
	return Fault{
		Span: first, Message: "A line cannot start with " + message.Quote(first.In(s.text)) + " here",
		Help: "Remove it. If the line is part of the text above, indent it as far as that text, or put the text in quotes",
	}
}

func (s scene) startsWith(at int) Fault {
	first := s.character(at)
	fault := Fault{
		Span: first, Message: "A value without quotes cannot start with " + message.Quote(first.In(s.text)),
		Help: "Put the value in quotes", Repair: quoteRepair(s.text, s.restOfLine(at)),
	}
	switch first.In(s.text) {
	case "|", ">":
		fault.Help = "Start block text on the next line, or put the value in quotes"
	case "*", "&":
		fault.Help = "Put the value in quotes; outside them it starts an alias or an anchor"
	case "-":
		fault.Help = "Start a list on the next line, or put the value in quotes"
	}
	return fault
}
