package calls

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
)

// printers only show the text that they are given.
var printers = []string{"echo", "printf", "print", "log", "info", "warn", "error", "die", "fail", "usage", ":"}

// script reads a piece of shell, and notes it if that may hide a call.
func (f *finder) script(script excerpt, dialect string) {
	if f.inDocument {
		_ = f.shell(maskPlaceholders(script), dialect)
	} else if err := f.shell(script, dialect); err != nil && mentionsCall(script.text) {
		f.noteSyntax(script, err)
		_, comments := tokenize(script.text, dialect)
		for _, comment := range comments {
			f.comment(script, comment)
		}
	}
}

// templateValues matches a {{ value }} that a tool such as Airflow or Helm fills in before a script runs.
const templateValues = `\{\{-? *[\w.('$][^\n]*?\}\}`

// templateValue also matches ERB's <%= value %> and autoconf's @VALUE@.
var templateValue = lazy.Pattern(templateValues + `|<%=.*?%>|\B@[A-Z][A-Z_]+@`)

// withoutTemplateValues leaves a template with {% statements %} as it is, since its lines may not all be kept.
func withoutTemplateValues(script excerpt) excerpt {
	has := func(text string) bool { return strings.Contains(script.text, text) }
	mayHaveValues := has("{{") || has("<%=") || strings.Count(script.text, "@") > 1
	if !mayHaveValues || has("{% ") {
		return script
	}
	return script.hide(templateValue())
}

func (f *finder) noteSyntax(script excerpt, err error) {
	var at syntax.Pos
	cause := err.Error()
	if parseError, ok := errors.AsType[syntax.ParseError](err); ok {
		at = parseError.Pos
		cause = parseError.Text
	} else if langError, ok := errors.AsType[syntax.LangError](err); ok {
		at = langError.Pos
		cause = "bash does not have " + langError.Feature
	}
	f.note(script.locate(spanOf(at, at, script)), "The script does not parse ("+message.Brief(cause)+")")
}

// isWorthReading reports whether a part of a file may have a call or an ignore comment.
func isWorthReading(text string) bool { return mentionsCall(text) || strings.Contains(text, directive) }

// shell adds the calls and comments of a piece of shell, or nothing if it does not parse.
func (f *finder) shell(script excerpt, dialect string) error {
	if !isWorthReading(script.text) {
		return nil
	}
	variant := syntax.LangBash
	if dialect == "zsh" || dialect == "mksh" || dialect == "bats" {
		_ = variant.Set(dialect) // it knows these names
	}
	parser := syntax.NewParser(syntax.Variant(variant), syntax.KeepComments(true))
	tree, err := parser.Parse(strings.NewReader(script.text), "")
	if err != nil {
		f.mark(script.whole(), unparsed)
		return err
	}
	f.mark(script.whole(), indirect)
	place := func(node syntax.Node) source.Span { return script.locate(spanOf(node.Pos(), node.End(), script)) }
	functions := functionsIn(tree, script)
	var last *Call  // the one that the last command made
	pipeEnd := 0    // what is printed before this offset is run
	captureEnd := 0 // what is printed before this one is kept, and may be run
	for node := range syntax.Preorder(tree) {
		switch node := node.(type) {
		case *syntax.CallExpr:
			if len(node.Args) == 0 {
				continue
			}
			if last != nil && place(node).Start >= last.Span.End {
				f.checkCutOff(last, node.Args[0].Lit(), place(node.Args[0]))
				last = nil
			}
			if len(f.candidatesIn(place(node))) > 0 {
				last = f.simpleCommand(script, node, functions[node.Args[0].Lit()])
			}
			if place(node).Start < pipeEnd && isOneOf(node.Args[0], printers) {
				f.mark(place(node), piped)
			}
		case *syntax.BinaryCmd:
			if pipesToRunner(node) {
				pipeEnd = max(pipeEnd, place(node.X).End)
			}
		case *syntax.CmdSubst:
			f.mark(place(node), indirect) // it runs, even in the text of an echo
			captureEnd = max(captureEnd, place(node).End)
		case *syntax.Comment:
			start := spanOf(node.Pos(), node.Pos(), script).Start
			f.comment(script, source.Span{Start: start, End: source.LineEnd(script.text, start)})
		case *syntax.Stmt:
			if slices.ContainsFunc(node.Comments, isDirective) {
				f.blocks = append(f.blocks, place(node))
			}
			if text := printedText(node, script); text != nil && place(node).Start >= max(pipeEnd, captureEnd) {
				f.mark(place(text), nil)
			}
		}
	}
	return nil
}

var (
	// windowsContinuation matches from the last byte of a call.
	windowsContinuation = lazy.Pattern(`^[\x60^]`)
	// templateStatement matches one of Jinja, Terraform or Helm at the end of a line, which may leave no line break.
	templateStatement = lazy.Pattern(`(?m)(?:[%~]\}|-\}\}|` +
		`(?:%\{|\{#.*#|^\s*\{\{(?:-| *(?:if|else|end|range|with)\b)).*\})\s*$`)
	blankLine = lazy.Pattern(`\n\s*\n`)
)

// checkCutOff looks at the first word of the command after a call.
func (f *finder) checkCutOff(call *Call, first string, at source.Span) {
	if !startsWithOption(first) || !call.CutOff.Empty() {
		return
	}
	between := f.text[call.Span.End-1 : at.Start]
	meansToGoOn := strings.HasSuffix(call.Span.In(f.text), `\ `)
	mayListOptions := f.inDocument && !meansToGoOn
	endsInBackslash := strings.HasPrefix(strings.TrimLeft(between[1:], " \t"), `\`)
	isApart := blankLine().MatchString(between) && !endsInBackslash
	switch {
	case templateStatement().MatchString(f.text[source.LineStart(f.text, call.Span.End):at.Start]):
		call.Open = true
		f.noteRest(at)
	case call.Open && call.endsOpen, windowsContinuation().MatchString(between):
		f.noteRest(at)
	case !mayListOptions && !isApart:
		call.CutOff = at
		call.Open = true // what it lacks is most likely there
	}
}

// noteRest says that a call may have options that were not checked, unless it is an example.
func (f *finder) noteRest(at source.Span) {
	if !f.inDocument {
		const cause = "The call above was not fully checked, since only a template or Windows would join this to it"
		f.Notes = append(f.Notes, source.Problem{Span: at, Cause: cause})
	}
}

// checkRecipeLine is checkCutOff for a line of a recipe, which is parsed apart from the one above it.
// The dashes of an option there tell make and just to ignore that the line fails.
func (f *finder) checkRecipeLine(recipe excerpt, line source.Span) {
	line.Start = line.End - len(strings.TrimLeft(line.In(recipe.text), " \t"))
	first := line.In(recipe.text)
	if end := strings.IndexAny(first, " \t"); end >= 0 {
		first = first[:end]
	}
	if len(f.Calls) == 0 || !startsWithOption(first) {
		return
	}
	last := &f.Calls[len(f.Calls)-1]
	at := recipe.locate(source.Span{Start: line.Start, End: line.Start + len(first)})
	endAbove := len(strings.TrimRight(f.text[:at.Start], " \t\r\n"))
	if last.Span.End > source.LineStart(f.text, endAbove) {
		f.checkCutOff(last, first, at)
	}
}

// startsWithOption reports whether a word is a known option, with or without its value.
func startsWithOption(word string) bool {
	option, _, _ := strings.Cut(word, "=")
	return isOption(option)
}

func isDirective(comment syntax.Comment) bool { return strings.Contains(comment.Text, directive) }

// printedText returns the here-document that a statement only shows, as in `cat <<EOF`, or nil.
func printedText(statement *syntax.Stmt, script excerpt) (text *syntax.Word) {
	command, _ := statement.Cmd.(*syntax.CallExpr)
	if command == nil || len(command.Args) == 0 || command.Args[0].Lit() != "cat" {
		return nil
	}
	for _, redirect := range statement.Redirs {
		end := spanOf(redirect.Word.End(), redirect.Word.End(), script).End
		isPiped := strings.HasPrefix(strings.TrimLeft(script.text[end:], " "), "|")
		if isPiped || redirect.Hdoc == nil && redirect.Op != syntax.DplOut {
			return nil
		}
		text = cmp.Or(redirect.Hdoc, text)
	}
	return text
}

// spanOf clamps, since the parser's positions can be past the end of a script that stops abruptly.
func spanOf(from, to syntax.Pos, script excerpt) source.Span {
	end := min(int(to.Offset()), len(script.text))
	return source.Span{Start: min(int(from.Offset()), end), End: end}
}

// simpleCommand is [finder.command] for the words of a shell. own is the function that it calls, if any.
func (f *finder) simpleCommand(script excerpt, command *syntax.CallExpr, own function) *Call {
	if runsOrKeepsText(command, own) {
		return nil // so it stays indirect
	}
	var words []word
	var oddSpaces []source.Span
	for _, node := range command.Args {
		if isCommentInBackticks(node) {
			continue
		}
		b := &builder{from: script}
		unquote(b, node.Parts, false)
		span := script.locate(spanOf(node.Pos(), node.End(), script))
		parts, spaces := splitAtOddSpaces(word{excerpt: b.excerpt(), span: span, file: f.text})
		words = append(words, parts...)
		oddSpaces = append(oddSpaces, spaces...)
	}
	call := f.command(words)
	if call != nil {
		call.OddSpaces = oddSpaces
		call.Open = call.Open || own.addsToThem
	}
	return call
}

// isCommentInBackticks recognises `# why`, which is how a continued line gets a comment. It makes no word.
func isCommentInBackticks(node *syntax.Word) bool {
	if len(node.Parts) != 1 {
		return false
	}
	substitution, isSubstitution := node.Parts[0].(*syntax.CmdSubst)
	return isSubstitution && len(substitution.Stmts) == 0
}
