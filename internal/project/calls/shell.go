package calls

import (
	"errors"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
)

// script reads a piece of shell, and notes it if that may hide a call.
func (f *finder) script(script excerpt, dialect string) {
	if f.inDocument {
		_ = f.shell(maskPlaceholders(script), dialect)
	} else if err := f.shell(script, dialect); err != nil && mentionsCall(script.text) {
		f.noteSyntax(script, err)
	}
}

func (f *finder) noteSyntax(script excerpt, err error) {
	at, reason := syntax.Pos{}, err.Error()
	if parseError, ok := errors.AsType[syntax.ParseError](err); ok {
		at, reason = parseError.Pos, parseError.Text
	} else if langError, ok := errors.AsType[syntax.LangError](err); ok {
		at, reason = langError.Pos, "bash does not have "+langError.Feature
	}
	f.note(script.locate(spanOf(at, at, script)), "The script does not parse ("+message.Brief(reason)+")")
}

// shell adds the calls and comments of a piece of shell, or nothing if it does not parse.
func (f *finder) shell(script excerpt, dialect string) error {
	if !mentionsCall(script.text) && !strings.Contains(script.text, directive) {
		return nil
	}
	variant := syntax.LangBash
	if dialect == "zsh" || dialect == "mksh" || dialect == "bats" {
		_ = variant.Set(dialect) // it knows these names
	}
	tree, err := syntax.NewParser(syntax.Variant(variant), syntax.KeepComments(true)).Parse(strings.NewReader(script.text), "")
	if err != nil {
		return err
	}
	for node := range syntax.Preorder(tree) {
		switch node := node.(type) {
		case *syntax.CallExpr:
			f.command(script, node.Args)
		case *syntax.Comment:
			start := spanOf(node.Pos(), node.Pos(), script).Start
			f.comment(script, source.Span{Start: start, End: source.LineEnd(script.text, start)})
		case *syntax.Stmt:
			if slices.ContainsFunc(node.Comments, func(c syntax.Comment) bool { return strings.Contains(c.Text, directive) }) {
				f.blocks = append(f.blocks, script.locate(spanOf(node.Pos(), node.End(), script)))
			}
		}
	}
	return nil
}

// spanOf clamps, since the parser's positions can be past the end of a script that stops abruptly.
func spanOf(from, to syntax.Pos, script excerpt) source.Span {
	end := min(int(to.Offset()), len(script.text))
	return source.Span{Start: min(int(from.Offset()), end), End: end}
}

// command adds the call that a simple command makes, if it makes one.
func (f *finder) command(script excerpt, nodes []*syntax.Word) {
	if !slices.ContainsFunc(nodes, func(node *syntax.Word) bool { return node.Lit() == "plan" }) {
		return
	}
	words := make([]word, len(nodes))
	for i, node := range nodes {
		b := &builder{from: script}
		unquote(b, node.Parts, false)
		words[i] = word{b.excerpt(), script.locate(spanOf(node.Pos(), node.End(), script)), f.text}
	}
	if call, ok := parseCall(words); ok {
		f.Calls = append(f.Calls, call)
	} else if len(call.Names) > 0 && !f.inDocument {
		f.Unchecked = append(f.Unchecked, source.Problem{
			Span:  call.Span,
			Cause: "This call was not checked, because its action is not known until run time",
			Help:  "Write the action's name in the call",
		})
	}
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
				b.put(oneWord, span)
			} else {
				inside := source.Span{Start: max(span.Start, span.End-len("'")-len(part.Value)), End: span.End - len("'")}
				b.put(strings.ReplaceAll(part.Value, someWords, oneWord), inside)
			}
		default:
			b.put(maskFor(part, quoted), span)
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
	for at := span.Start; at < span.End; at++ {
		character, origin := text[at:at+1], source.Span{Start: at, End: at + 1}
		switch {
		case character == `\` && at+1 < span.End && (!quoted || strings.Contains("$`\"\\\n", text[at+1:at+2])):
			at++
			origin.End++
			character = strings.TrimSuffix(text[at:at+1], "\n")
		case quoted && character == someWords, !quoted && strings.Contains("*?[{~", character): // or a glob, a brace expansion or a home folder
			character = oneWord
		}
		b.put(character, origin)
	}
}
