package ide

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lsp/internal/ide/sketch"
)

// Token is a piece of text that is replaced before an agent sees it. It lies on one line.
type Token struct {
	Span source.Span
	Kind TokenKind
	name string
}

// TokenKind says what replaces a token.
type TokenKind uint8

// The kinds of token.
const (
	ArgumentToken TokenKind = iota // $name or ${name}
	VariableToken                  // ${VAR}
	EscapeToken                    // $$
	unknownToken                   // ${name} in a template, which is probably a misspelt argument
)

// Tokens returns the placeholders, variables and escapes of the text, in file order.
func (d *Document) Tokens() (tokens []Token) {
	arguments := d.argumentsByName()
	for _, scalar := range d.root().Scalars() {
		tokens = append(tokens, d.tokensIn(scalar, arguments)...)
	}
	return slices.DeleteFunc(tokens, func(token Token) bool { return token.Kind == unknownToken })
}

// tokensIn follows the loader's order: a variable that is set wins over an argument,
// and an argument wins over a variable that may be set later.
func (d *Document) tokensIn(scalar *sketch.Node, arguments map[string]argument) (tokens []Token) {
	if !strings.Contains(scalar.Text, "$") {
		return nil
	}
	isTemplate := inTemplate(scalar)
	rest := []byte(scalar.Text) // without the tokens found so far
	add := func(part source.Span, kind TokenKind, name string) {
		tokens = append(tokens, Token{scalar.Within(part), kind, name})
		copy(rest[part.Start:], spaces(part.End-part.Start))
	}
	for variable := range loader.References(scalar.Text) {
		if _, isSet := d.File.Env(variable.Name); isSet || !isTemplate && arguments[variable.Name] == nil {
			add(variable.Span, VariableToken, variable.Name)
		}
	}
	if !isTemplate {
		return tokens
	}
	for _, p := range python.Placeholders(string(rest)) {
		switch part := (source.Span{Start: p.Start, End: p.End}); {
		case arguments[p.Name] != nil:
			add(part, ArgumentToken, p.Name)
		case p.Braced && looksLikeVariable(p.Name):
			add(part, VariableToken, p.Name)
		case p.Braced:
			add(part, unknownToken, p.Name)
		}
	}
	for i := range len(rest) - 1 {
		if rest[i] == '$' && rest[i+1] == '$' {
			add(source.Span{Start: i, End: i + 2}, EscapeToken, "")
		}
	}
	order.By(tokens, func(t Token) int { return t.Span.Start })
	return tokens
}

// looksLikeVariable reports whether an undeclared ${name} is more likely a variable than a misspelt argument.
func looksLikeVariable(name string) bool { return name == strings.ToUpper(name) }
