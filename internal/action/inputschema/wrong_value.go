package inputschema

import (
	"math"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// This file words and fixes a value of the wrong kind for its keyword.

func (r *reader) wrongValue(s *Part, keyword *Keyword, pair yamltree.Pair) source.Problem {
	value := pair.Value
	switch {
	case isExclusiveBound(keyword) && s.Draft == draft4:
		return mustBe(pair, "true or false in draft 4",
			"Put the bound in "+message.Quote(PlainBound(keyword.Name))+", and write true here")
	case isExclusiveBound(keyword) && value.Kind == yamltree.Bool:
		return mustBe(pair, "a number",
			"Put the bound here in place of "+message.Quote(PlainBound(keyword.Name))+
				", since only draft 4 takes a boolean")
	}
	switch keyword.takes {
	case aNumber:
		return r.wrongNumber(s, keyword, pair, "a number")
	case aPositiveNumber:
		return r.wrongNumber(s, keyword, pair, "a number above 0")
	case aCount:
		return r.wrongNumber(s, keyword, pair, "a whole number from 0 up")
	case aFlag:
		problem := mustBe(pair, "true or false", "Write one of the two, without quotes")
		if r.isLiteral(value) && (strings.EqualFold(value.Text, "true") || strings.EqualFold(value.Text, "false")) {
			problem.Fixes = r.rewrite(value, strings.ToLower(value.Text))
		}
		return problem
	case aList:
		problem := mustBe(pair, "a list", "Put the values in brackets")
		problem.Fixes = r.wrapInList(pair)
		return problem
	case aNameListMap:
		return mustBe(pair, "a mapping of names to lists of names", "Write each entry like 'card: [address]'")
	case aFlagMap:
		return mustBe(pair, "a mapping of URIs to true or false", "Remove it, since only a metaschema needs it")
	case aReference, anIdentifier, anAnchor:
		return r.wrongAddress(keyword, pair)
	}
	problem := mustBe(pair, "text", "Put the text in quotes")
	if value.Kind == yamltree.Mapping && looksLikeSchema(value, s.has("properties")) {
		problem.Help = "If it is a property, move it under 'properties'"
	}
	if value.Kind == yamltree.Null {
		problem.Help = "Write the text, or remove the keyword"
		if value.Text == "" {
			problem.Fixes = r.quoteComment(value)
		}
		return problem
	}
	r.suggestQuotes(&problem, value)
	return problem
}

func (r *reader) wrongNumber(s *Part, keyword *Keyword, pair yamltree.Pair, wanted string) source.Problem {
	value := pair.Value
	problem := mustBe(pair, wanted, "Write such a number, or remove the keyword")
	if value.Kind != yamltree.String {
		return problem
	}
	const largestExact = 1 << 53
	number, err := strconv.ParseFloat(strings.TrimSpace(value.Text), 64)
	if err == nil && math.Abs(number) < largestExact && !s.Draft.refuses(keyword, floatData(number)) {
		digits := strconv.FormatFloat(number, 'f', -1, 64)
		problem.Help = "Write " + message.Brief(digits) + ", without quotes"
		problem.Fixes = r.rewrite(value, digits)
		if value.Style == yamltree.Plain {
			problem.Help = "Write " + message.Brief(digits) + ", since YAML 1.1 reads this form as text"
		}
	}
	return problem
}

func (r *reader) wrongAddress(keyword *Keyword, pair yamltree.Pair) source.Problem {
	switch value := pair.Value; {
	case keyword.Name == "$schema":
		return mustBe(pair, "the address of a metaschema",
			"Write "+draft2020.library().URL()+", or that of another draft")
	case keyword.takes == anAnchor:
		return mustBe(pair, "a plain name", "Start with a letter, and continue with letters, digits, '-', '_' or '.'")
	case keyword.IsReference() && value.Span.Empty():
		problem := mustBe(pair, "an address",
			"Write it in quotes, like '#/$defs/name', since a bare # starts a comment")
		problem.Fixes = r.quoteComment(value)
		return problem
	case !isText(value):
		return mustBe(pair, "an address", "Write a URI as text")
	case keyword.takes == anIdentifier && strings.Contains(r.Text(value), "#"):
		return mustBe(pair, "an address with no fragment", "Use '$anchor' to give the schema a name")
	}
	return mustBe(pair, "a valid URI", "Escape its special characters, such as % as %25")
}

func mustBe(pair yamltree.Pair, wanted, help string) source.Problem {
	return source.Problem{
		Span: pair.ValueSpan(), Subject: pair.Key.Text,
		Cause: "The value of " + message.Quote(pair.Key.Text) + " must be " + wanted + ", not " + Describe(pair.Value),
		Help:  help,
	}
}

func variableForKeyword(pair yamltree.Pair) source.Problem {
	return source.Problem{
		Span: pair.ValueSpan(), Subject: pair.Key.Text,
		Cause: "A variable always gives text, which " + message.Quote(pair.Key.Text) + " does not take",
		Help:  "Write the value itself",
	}
}

func emptyList(pair yamltree.Pair, help string) source.Problem {
	return source.Problem{
		Span:    pair.Value.Span,
		Subject: pair.Key.Text,
		Cause:   "The list of " + message.Quote(pair.Key.Text) + " is empty",
		Help:    help,
	}
}

func (r *reader) suggestQuotes(problem *source.Problem, node *yamltree.Node) {
	if node.IsScalar() && node.Text != "" {
		problem.Help = QuoteTitle
		problem.Fixes = r.fix(QuoteTitle, func(e *yamledit.Editor) []source.Edit { return e.SetText(node, node.Text) })
	}
}

// quoteComment makes the comment after an empty value its text.
func (r *reader) quoteComment(empty *yamltree.Node) []source.Fix {
	return r.fix(QuoteTitle, func(e *yamledit.Editor) []source.Edit {
		if comment, ok := e.TrailingText(empty); ok && !empty.InFlow {
			return e.Quote(comment)
		}
		return nil
	})
}

func (r *reader) wrapInList(pair yamltree.Pair) []source.Fix {
	node := pair.Value
	separators := ",|; \t\n"
	if pair.Key.Text == "examples" { // one may well be a sentence
		separators = ","
	}
	mayBeSeveral := strings.ContainsAny(node.Text, separators)
	if !node.IsScalar() || node.Kind == yamltree.Null || mayBeSeveral {
		return nil
	}
	return r.fix("Make it a list", func(e *yamledit.Editor) []source.Edit { return e.WrapInList(node) })
}
