package calls

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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
	var last *Call // the one that the last command made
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
				last = f.simpleCommand(script, node.Args)
			}
		case *syntax.CmdSubst:
			f.mark(place(node), indirect) // it runs, even in the text of an echo
		case *syntax.Comment:
			start := spanOf(node.Pos(), node.Pos(), script).Start
			f.comment(script, source.Span{Start: start, End: source.LineEnd(script.text, start)})
		case *syntax.Stmt:
			if slices.ContainsFunc(node.Comments, isDirective) {
				f.blocks = append(f.blocks, place(node))
			}
			if text := printedText(node, script); text != nil {
				f.mark(place(text), nil)
			}
		}
	}
	return nil
}

// notCutOff matches, from the last byte of a call, a blank line or the continuation of a Windows shell.
var notCutOff = lazy.Pattern(`^[\x60^]|\n\s*\n`)

// checkCutOff looks at the first word of the command after a call.
func (f *finder) checkCutOff(call *Call, first string, at source.Span) {
	if !startsWithOption(first) || call.Open {
		return
	}
	between := f.text[call.Span.End-1 : at.Start]
	meansToGoOn := strings.HasSuffix(call.Span.In(f.text), `\ `)
	mayListOptions := f.inDocument && !meansToGoOn
	if !mayListOptions && !notCutOff().MatchString(between) {
		call.CutOff = at
		call.Open = true // what it lacks is most likely there
	}
}

// startsWithOption reports whether a word is a known option, with or without its value.
func startsWithOption(word string) bool {
	option, _, _ := strings.Cut(word, "=")
	return isOption(option)
}

func escapesSpaceBeforeOption(word string) bool {
	rest, isEscaped := strings.CutPrefix(word, `\ `)
	return isEscaped && startsWithOption(rest)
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

// simpleCommand is [finder.command] for the words of a shell.
func (f *finder) simpleCommand(script excerpt, nodes []*syntax.Word) *Call {
	var words []word
	var oddSpaces []source.Span
	for _, node := range nodes {
		b := &builder{from: script}
		unquote(b, node.Parts, false)
		span := script.locate(spanOf(node.Pos(), node.End(), script))
		parts, spaces := splitAtOddSpaces(word{b.excerpt(), span, f.text})
		words = append(words, parts...)
		oddSpaces = append(oddSpaces, spaces...)
	}
	call := f.command(words)
	if call != nil {
		call.OddSpaces = oddSpaces
	}
	return call
}

// splitAtOddSpaces returns the words that an author sees in what is one word to a shell, and the spaces between them.
func splitAtOddSpaces(w word) (words []word, spaces []source.Span) {
	for {
		before, after, found := strings.Cut(w.text, oddSpace)
		isInValue := strings.Contains(before, "=") && !strings.HasPrefix(after, "--")
		if !found || isInValue {
			break
		}
		space := w.locate(source.Span{Start: len(before), End: len(before) + len(oddSpace)})
		spaces = append(spaces, space)
		if before != "" {
			first := w.slice(source.Span{End: len(before)})
			words = append(words, word{first, source.Span{Start: w.span.Start, End: space.Start}, w.file})
		}
		if after == "" {
			return words, spaces
		}
		w.excerpt = w.slice(source.Span{Start: len(w.text) - len(after), End: len(w.text)})
		w.span.Start = space.End
	}
	return append(words, w), spaces
}

// unquote appends the text that the program would receive for the parts of a word, with a mask for each expansion.
func unquote(b *builder, parts []syntax.WordPart, quoted bool) {
	for _, part := range parts {
		span := spanOf(part.Pos(), part.End(), b.from)
		switch part := part.(type) {
		case *syntax.Lit:
			unescape(b, span, quoted)
		case *syntax.DblQuoted:
			unquote(b, part.Parts, true)
		case *syntax.SglQuoted:
			if part.Dollar && strings.Contains(part.Value, `\`) {
				b.Put(oneWord, span)
			} else {
				end := span.End - len("'")
				inside := source.Span{Start: max(span.Start, end-len(part.Value)), End: end}
				b.Put(strings.ReplaceAll(part.Value, someWords, oneWord), inside)
			}
		default:
			b.Put(maskFor(part, quoted), span)
		}
	}
}

func maskFor(expansion syntax.WordPart, quoted bool) string {
	if parameter, ok := expansion.(*syntax.ParamExp); ok && !parameter.Length {
		index, _ := parameter.Index.(*syntax.Word)
		if parameter.Param != nil && parameter.Param.Value == "@" || index != nil && index.Lit() == "@" {
			return manyWords
		}
	}
	if quoted {
		return oneWord
	}
	return someWords
}

// unescape appends literal text, which is in double quotes or in none.
func unescape(b *builder, span source.Span, quoted bool) {
	text := b.from.text
	for at := span.Start; at < span.End; {
		r, size := utf8.DecodeRuneInString(text[at:span.End])
		character := text[at : at+size]
		isEscape := r == '\\' && at+1 < span.End && (!quoted || strings.Contains("$`\"\\\n", text[at+1:at+2]))
		switch {
		case isEscape && b.String() == "" && escapesSpaceBeforeOption(text[at:span.End]): // two lines were joined
			size++
			character = oddSpace
		case isEscape:
			size++
			character = strings.TrimSuffix(text[at+1:at+size], "\n")
		case quoted && character == someWords:
			character = oneWord
		case !quoted && strings.ContainsRune("*?[{~", r): // a glob, a brace expansion or a home folder
			character = oneWord
		case !quoted && r >= utf8.RuneSelf && unicode.IsSpace(r):
			character = oddSpace
		}
		b.Put(character, source.Span{Start: at, End: at + size})
		at += size
	}
}
