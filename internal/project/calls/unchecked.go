package calls

import (
	"iter"
	"sort"
	"strings"
	"sync"
	"unicode"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/source"
)

// This file is the fallback that keeps a call from passing in silence. Each `plan use` in a file starts as a
// candidate that nothing has read. The readers then mark the parts that they understand, and what is left is reported.

// A reason says why a candidate was not checked. The nil reason means that there is nothing to report.
type reason struct{ because, help string }

var (
	unread = &reason{
		"it is neither in shell that is read nor in a list of strings",
		"Move it to a shell script, or write it as a list: \"agents\", \"plan\", \"use\", …",
	}
	partial = &reason{
		"its list does not start with 'agents'",
		"Write the whole call in one list: \"agents\", \"plan\", \"use\", …",
	}
	unparsed = &reason{
		"the code around it does not parse",
		"Correct the syntax. If the file is a template, move the call to a script",
	}
	indirect = &reason{
		"it is stored, or handed to another program",
		"Run 'agents' itself, if need be in a script of its own",
	}
	piped = &reason{"it is printed into a program that runs it", indirect.help}
	fused = &reason{
		"an option and its value are one word, which only a shell would split",
		"Make them two words, or join them with '='",
	}
	unnamed = &reason{
		"its action is not written out as namespace/name",
		"Write the action's name in the call",
	}
)

// A candidate is the words `plan use`, wherever they stand.
type candidate struct {
	span   source.Span
	reason *reason
}

var (
	// programBefore matches text that ends in `agents` or in a variable, perhaps with options.
	programBefore = lazy.Pattern(`(?is)^.*(agents[\w.]*|\$[({]?[a-z]\w*|\{\{[^{}]*\}\})` +
		`(\W+args?|\W*\s["']?[-$][^;&|\n]*)?\W+$`)
	// wordBefore matches text that ends in a word, a key or a template, and a space.
	wordBefore = lazy.Pattern(`[\w:}] $`)
	// variableAndOption matches the rest of a call whose action is in a variable.
	variableAndOption = lazy.Pattern(`^ \S*[${][^\n;&|]*(\\\r?\n)? *--(arg|automation-profile)\b`)
	// untilNextString matches from the end of one string to the start of the next, as in .arg("plan").arg("use").
	untilNextString = lazy.Pattern(`^["'](?:[,)]|\] *\+)[^"']{1,80}["']`)
	// commentAfterItem matches from the end of an item in a list to the end of the comment after it.
	commentAfterItem = lazy.Pattern(`^["']?,?[ \t]+(?:#|//)[^\r\n]{0,200}`)
	// printsBackticks matches the start of a line that prints what a command in backticks gives.
	printsBackticks = lazy.Pattern(`^[^"'\x60#]*\b(?:print|puts|echo)[ (]*\x60[^\x60]*$`)
	// textBefore matches the start of a line that is a comment, or that prints what follows.
	textBefore = lazy.Pattern(`(?i)^\s*(#|::|@?rem\s|<!--)|` +
		`\b(echo|print[a-z]*|puts|console\.\w+|write-\w+)[ (!]+\w?["'\x60]?[^"'(;&|]*$|` +
		`\bprint_\w+[ (!]+\w?["'\x60][^"'(;&|]*$`) // with no quotes, print_and_run may run it
)

// planUses yields each `plan use` in text, with whatever separates two words in a command or in a list.
func planUses(text string) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		for _, rest, found := strings.Cut(text, "plan"); found; _, rest, found = strings.Cut(rest, "plan") {
			next := nextWord(rest)
			after, isUse := strings.CutPrefix(next, "use")
			if !isUse || next == rest || startsWord(after) {
				continue
			}
			if !yield(source.Span{Start: len(text) - len(rest) - len("plan"), End: len(text) - len(after)}) {
				return
			}
		}
	}
}

// nextWord returns text from where `use` would be, given what follows `plan`.
func nextWord(rest string) string {
	next := strings.TrimLeftFunc(rest, isSeparator)
	if next == rest || strings.HasPrefix(next, "use") {
		return next
	}
	afterComment := strings.TrimLeftFunc(rest[len(commentAfterItem().FindString(rest)):], isSeparator)
	if strings.HasPrefix(afterComment, "use") {
		return afterComment
	}
	return rest[len(untilNextString().FindString(rest)):]
}

func isSeparator(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("\"'`,\\^>-\u200b", r)
}

// mentionsCall is a cheap test that rules out nearly all text without a call.
func mentionsCall(text string) bool {
	for range planUses(text) {
		return true
	}
	return false
}

// candidatesIn returns the candidates that start in a span of the file.
func (f *finder) candidatesIn(span source.Span) []candidate {
	from := func(offset int) int {
		return sort.Search(len(f.candidates), func(i int) bool { return f.candidates[i].span.Start >= offset })
	}
	return f.candidates[from(span.Start):from(max(span.Start, span.End))]
}

// mark gives a reason to the candidates in a span of the file. The last one counts, so readers go from the outside in.
func (f *finder) mark(span source.Span, why *reason) {
	candidates := f.candidatesIn(span)
	for i := range candidates {
		candidates[i].reason = why
	}
}

// nearby is how many bytes of a line are looked at, so that a huge line costs no more than a short one.
const nearby = 200

// reportUnchecked reports each candidate that still has a reason, and that looks like a call.
func (f *finder) reportUnchecked() {
	namesProgram := sync.OnceValue(func() bool { return strings.Contains(strings.ToLower(f.text), "agents") })
	for _, c := range f.candidates {
		if c.reason == nil {
			continue
		}
		span := c.span
		from := max(span.Start-nearby, 0)
		isList := strings.Contains(span.In(f.text), ",") // whose program may be given elsewhere
		after := f.text[span.End:min(span.End+nearby, len(f.text))]
		action := firstWord(after)
		if match := programBefore().FindStringSubmatchIndex(f.text[from:span.Start]); match != nil {
			span.Start = from + match[2]
		} else if (!isList || !namesProgram()) && !isWrapped(f.text[from:span.Start], after) {
			continue
		}
		before := f.text[from:span.Start]
		line := before[source.LineStart(before, len(before)):]
		isCommandInBackticks := f.runsBackticks && printsBackticks().MatchString(line)
		isSurelyRun := c.reason == unnamed || c.reason == piped || isCommandInBackticks
		isText := !isSurelyRun && textBefore().MatchString(line)
		if !isText && f.mayBeAction(action) {
			f.Unchecked = append(f.Unchecked, source.Problem{
				Span: span, Subject: strings.Clone(action),
				Cause: "This call was not checked, because " + c.reason.because, Help: c.reason.help,
			})
		}
	}
}

// isWrapped reports whether `plan use` follows a word, such as a function or an entrypoint, and goes on as a call does:
// with an action's name, or with a variable and an option.
func isWrapped(before, after string) bool {
	namesAction := format.IsNamespaced(strings.TrimRight(firstWord(after), ";)"))
	return (namesAction || variableAndOption().MatchString(after)) && wordBefore().MatchString(before)
}

func firstWord(text string) string {
	isBetween := func(r rune) bool { return r != '-' && r != '>' && isSeparator(r) }
	for word := range strings.FieldsFuncSeq(text, isBetween) {
		word, _, _ = strings.Cut(word, "=") // a value may be a secret
		return word
	}
	return ""
}

// mayBeAction reports whether `agents plan use` before this word is a call, and not a description of the command.
func (f *finder) mayBeAction(word string) bool {
	if strings.Contains(word, "<") || word == "--help" || word == "-h" {
		return false
	}
	isStandIn := placeholder().MatchString(word) || capitalStandIn().MatchString(word)
	return !f.inDocument || strings.ContainsAny(word, "/$") && !isStandIn
}
