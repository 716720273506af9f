package calls

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/source"
)

// runners are the functions, and the instructions of a Dockerfile, that run a list of words as it is.
const runners = `(?i)\b(cmd|run|call|check_call|check_output|popen|system|command|commandcontext|processbuilder|` +
	`create_subprocess_exec|exec\w*|spawn\w*)`

var (
	isRunner = lazy.Pattern(`^` + runners + `$`)
	// addsToCommand matches how Go and Java give a command more arguments.
	addsToCommand = lazy.Pattern(`\.Args = append\(|\.command\(\)\.add`)
	moreArgs      = lazy.Pattern(`_args *=`)
	// runnerBefore matches text that ends where a runner takes its list.
	runnerBefore = lazy.Pattern(runners + `\(\s*$`)
)

// fillers start the parts of a string that some language fills in, as in f"{n}", "${n}", "#{n}", "%d" or "\n".
// Quotes are among them, since Node can hand a list to a shell.
const fillers = `{$#%\"'`

// stringPrefixes are what may stand before a string's opening quote.
var stringPrefixes = []string{"f", "r", "u", "b", "$"}

// lists reads the lists of string literals in code of any language, such as ["agents", "plan", "use", "a/b"].
func (f *finder) lists(code excerpt, language string) {
	f.mark(code.whole(), unread)
	groups, comments := tokenize(code.text, language)
	for _, comment := range comments {
		f.comment(code, comment)
	}
	r := listReader{f, code, strings.HasPrefix(language, "py")}
	for _, list := range groups {
		if slices.ContainsFunc(list.tokens, r.isPlan) {
			r.read(list)
		}
	}
}

type listReader struct {
	*finder
	code excerpt
	// joinsStrings says that two strings with no comma between them are one, as in Python.
	joinsStrings bool
}

func (r listReader) written(t token) string { return t.span.In(r.code.text) }

func (r listReader) isPlan(t token) bool {
	return t.quote != "" && r.written(t) == t.quote+"plan"+t.quote
}

func (r listReader) isComma(t token) bool { return r.written(t) == "," }

func (r listReader) read(list *group) {
	var words []word
	// Node gives the program before the list: spawn("agents", ["plan", …]).
	if before := list.index - 2; r.isComma(list.neighbour(-1)) && r.isInParentheses(list) && before >= 0 {
		words = append(words, r.word(list.parent.tokens[before:before+1]))
	}
	for rest := list.tokens; len(rest) > 0; {
		length := slices.IndexFunc(rest, r.isComma)
		if length < 0 {
			length = len(rest)
		}
		if length > 0 {
			words = append(words, r.word(rest[:length]))
		}
		rest = rest[min(length+1, len(rest)):]
	}
	r.mark(r.code.locate(list.neighbour(0).span), partial)
	if call := r.command(words); call != nil {
		call.Open = call.Open || !r.isComplete(list)
		// An ignore comment may stand above the list, or above the function that takes it.
		r.blocks = append(r.blocks, r.code.locate(list.neighbour(0).span))
		if r.isInParentheses(list) {
			r.blocks = append(r.blocks, r.code.locate(list.parent.neighbour(0).span))
		}
	}
}

func (r listReader) isInParentheses(list *group) bool {
	return strings.HasPrefix(r.written(list.parent.neighbour(0)), "(")
}

// isComplete reports whether a list is run as it is written. Any other may get more arguments first.
func (r listReader) isComplete(list *group) bool {
	before := r.written(list.neighbour(-1))
	after := r.written(list.neighbour(+1))
	switch {
	case isRunner().MatchString(before):
		return !addsToCommand().MatchString(r.following(list))
	case r.isInParentheses(list):
		startsArgument := before == "" || before == "," || r.followsArgsKeyword(list)
		isWholeArgument := startsArgument && (after == "" || after == ",")
		return isWholeArgument && isRunner().MatchString(r.written(list.parent.neighbour(-1)))
	case before == "=" && (after == ";" || startsWord(after) && after != "if"):
		return isRunNext(r.following(list), r.variableOf(list))
	}
	return false
}

// followsArgsKeyword recognises run(args=[…]), but not beside extra_args, nor a default in def run(args=[…]).
func (r listReader) followsArgsKeyword(list *group) bool {
	isNamed := r.written(list.neighbour(-1)) == "=" && r.written(list.neighbour(-2)) == "args"
	isDefault := r.written(list.parent.neighbour(-2)) == "def"
	return isNamed && !isDefault && !moreArgs().MatchString(r.written(list.parent.neighbour(0)))
}

// variableOf returns the name that a list is assigned to, also in cmd: list[str] = […].
func (r listReader) variableOf(list *group) string {
	if r.written(list.neighbour(-4)) == ":" && strings.HasPrefix(r.written(list.neighbour(-2)), "[") {
		return r.written(list.neighbour(-5))
	}
	return r.written(list.neighbour(-2))
}

// following returns the code just after a list.
func (r listReader) following(list *group) string {
	const nearby = 2000
	rest := r.code.text[list.neighbour(0).span.End:]
	return rest[:min(len(rest), nearby)]
}

// isRunNext reports whether the first thing that code does with a variable is to run it.
func isRunNext(code, variable string) bool {
	before, after, _ := strings.Cut(code, variable)
	return runnerBefore().MatchString(before) && (strings.HasPrefix(after, ")") || strings.HasPrefix(after, ","))
}

// word returns one item of a list. Only a string at its start is known, as in "n=" + count.
func (r listReader) word(item []token) word {
	span := source.Span{Start: item[0].span.Start, End: item[len(item)-1].span.End}
	if len(item) > 1 && item[1].quote != "" && slices.Contains(stringPrefixes, r.written(item[0])) {
		item = item[1:]
	}
	b := &builder{from: r.code}
	isCode := func(t token) bool { return t.quote == "" }
	switch first := item[0]; {
	case r.written(first) == "*" || r.written(first) == ".": // *rest and ...rest
		b.Put(manyWords, span)
	case !slices.ContainsFunc(item, isCode) && (len(item) == 1 || r.joinsStrings):
		for _, literal := range item {
			appendLiteral(b, literal.inside())
		}
	case isCode(first) || !r.keepsStart(item[1:]):
		b.Put(someWords, span)
	default:
		appendLiteral(b, first.inside())
		b.Put(oneWord, source.Span{Start: first.span.End, End: span.End})
	}
	return r.item(b.excerpt(), r.code.locate(span))
}

// keepsStart reports whether the code after a string only adds to it, or fills it in.
func (r listReader) keepsStart(rest []token) bool {
	isChoice := func(t token) bool { return r.written(t) == "if" || r.written(t) == "?" }
	code := r.code.text[rest[0].span.Start:]
	extends := code[0] == '+' || code[0] == '%' || strings.HasPrefix(code, ".format(")
	return extends && !slices.ContainsFunc(rest, isChoice)
}

// appendLiteral appends the inside of a string, with a mask from the first part that may be filled in.
func appendLiteral(b *builder, inside source.Span) {
	switch known := strings.IndexAny(inside.In(b.from.text), fillers); {
	case known < 0:
		b.copy(inside.Start, inside.End)
	case known == 0:
		b.Put(someWords, inside)
	default:
		b.copy(inside.Start, inside.Start+known)
		b.Put(oneWord, source.Span{Start: inside.Start + known, End: inside.End})
	}
}
