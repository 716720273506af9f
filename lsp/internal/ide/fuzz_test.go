package ide

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/marked"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// oneName is a project in which everything is called a/b.
type oneName struct{}

func (oneName) Used(*format.Key) []string { return []string{"a/b"} }
func (oneName) Defined(Kind) []string     { return []string{"a/b"} }
func (oneName) Action(string) *Document   { return nil }

// FuzzEveryOffset asks everything at each place of a text. With no protocol in between,
// it gets much further into the sketch than the server's own fuzzing does.
func FuzzEveryOffset(f *testing.F) {
	const longest = 200
	for some := range slices.Chunk(marked.All(f), 6) {
		f.Add(some[0].Text[:min(len(some[0].Text), longest)])
	}
	f.Add("description: \"${V} $a\\\n  ${b}\"\narguments: [&x {name: a}, *x]\ninputs_schema:\n  required:\n  - \n  anyOf: [{type: }]")
	f.Add("#config\nrules: {syntax: off}\noverrides:\n- files: [a]\n  \npolicies:\n  a:\n    when: {state: [a], name: {type: }}\nactors: [a]\n")
	f.Add("#!/bin/sh\nagents plan use a/b --arg \"x=1\" \\\n  --arg y\nif x; then agents plan use '\n")
	linter, settings := lint.New(nil, nil), lint.Settings{Env: map[string]string{"V": "$a"}}
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) > longest || !utf8.ValidString(text) {
			t.Skip()
		}
		d := &Document{
			Kind: Action, Text: text, File: linter.Load(text, settings), Linter: linter, Settings: settings, Project: oneName{},
		}
		if strings.HasPrefix(text, "#config") {
			d.Kind = Config
		} else if strings.HasPrefix(text, "#!") {
			d.Kind, d.Path = Caller, "run.sh"
		}
		index := source.NewIndex(text)
		isPlace := func(offset int) bool { return index.OffsetUTF16(index.UTF16(offset)) == offset }
		check := func(what string, span, inner source.Span) {
			if !span.Contains(inner) || span.Start > span.End || !isPlace(span.Start) || !isPlace(span.End) {
				t.Fatalf("%s has the span %v, for %v", what, span, inner)
			}
		}
		for cursor := range len(text) + 1 {
			if !isPlace(cursor) {
				continue
			}
			if found := d.Complete(cursor, false); len(found.Items) > 0 {
				check("a completion", found.Span, source.At(cursor))
				if strings.ContainsAny(found.Span.In(text), "\r\n") {
					t.Fatalf("a completion at %d replaces several lines", cursor)
				}
			}
			if markdown, span := d.Hover(cursor); markdown != "" {
				check("a hover", span, source.At(cursor))
			}
			if symbol := d.SymbolAt(cursor); symbol != nil && d.Kind == Action {
				check("a symbol", symbol.AtCursor, symbol.AtCursor)
				edits, _ := d.Rename(symbol, "fresh")
				for _, edit := range edits {
					check("a rename", edit.Span, edit.Span)
				}
			}
		}
		for _, token := range d.Tokens() {
			check("a token", token.Span, token.Span)
		}
		for _, heading := range d.Outline() {
			for _, h := range append(heading.Children, heading) {
				check("a heading", h.Extent, h.NameSpan)
			}
		}
	})
}
