package yamltree

import (
	"fmt"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
)

// The problems in this file are in text that yaml.v3 reads and PyYAML does not.

const quoteHelp = "If it is text, put the value in quotes"

func secondDocument(span source.Span) source.Problem {
	return source.Problem{
		Span: span, Cause: "A second YAML document starts here, and the loader reads one action per file",
		Help: "Move what follows to a file of its own, or delete this line",
	}
}

func repeatedAnchor(name string, span, first source.Span) source.Problem {
	return source.Problem{
		Span: span, Subject: "&" + name, Cause: "The anchor " + message.Quote("&"+name) + " is defined twice",
		Help:    "Give this one another name, or write " + message.Quote("*"+name) + " to reuse the first value",
		Related: []source.Related{{Span: first, Message: "first defined here"}},
	}
}

func escapedApostrophe(backslash int) source.Problem {
	return source.Problem{
		Cause: `\' is not an escape in double quotes`, Help: "Remove the backslash: an apostrophe needs none there",
		Fixes: fix("Remove the backslash", source.Edit{Span: source.Span{Start: backslash, End: backslash + 1}}),
	}
}

func commentOnBlockHeader(at int) source.Problem {
	return source.Problem{
		Subject: "|", Cause: "A comment follows '|' or '>' with no space between", Help: "Put a space before the '#'",
		Fixes: fix("Insert a space", source.Insert(at, " ")),
	}
}

func reservedWord(word string) source.Problem {
	return source.Problem{
		Subject: word,
		Cause:   message.Quote(word) + " has a special meaning in YAML 1.1 and cannot be a value",
		Help:    quoteHelp,
	}
}

func unknownTag(text string, n *Node, tag source.Span) source.Problem {
	problem := source.Problem{
		Subject: tag.In(text),
		Cause:   "YAML reads " + message.Quote(tag.In(text)) + " as a tag, and the loader knows no such tag",
		Help:    "Remove it. " + quoteHelp,
	}
	if n.Style == Plain && !n.Anchored && source.LineEnd(text[:n.Span.End], tag.Start) == n.Span.End {
		problem.Fixes = quoteFix(text, source.Span{Start: tag.Start, End: n.Span.End})
	}
	return problem
}

func mismatchedTag(tag string) source.Problem {
	return source.Problem{
		Subject: tag, Cause: "The value does not fit its tag " + message.Quote(tag), Help: "Remove the tag",
	}
}

func impossibleScalar(n *Node, kind Kind) source.Problem {
	if n.Tagged {
		return source.Problem{
			Subject: n.Text,
			Cause:   fmt.Sprintf("%s is not %s, as its tag says", message.Quote(n.Text), kind),
			Help:    "Remove the tag",
		}
	}
	problem := source.Problem{
		Subject: n.Text,
		Cause:   fmt.Sprintf("YAML reads %s as %s, and it is not a valid one", message.Quote(n.Text), kind),
		Help:    "Correct it. " + quoteHelp,
	}
	if !n.Span.Empty() {
		problem.Fixes = fix(quoteTitle, doubleQuotes(n.Span)...)
	}
	return problem
}

// isTemplate recognises {{ name }}, which YAML reads as a mapping with a mapping for its key.
func isTemplate(n *Node) bool {
	if n.Style != Flow || len(n.Pairs) != 1 {
		return false
	}
	key := n.Pairs[0].Key
	return key.Span.Start == n.Span.Start+1 && key.Pairs != nil
}

// collectionKey explains a key of mapping that is itself a list or a mapping.
func collectionKey(mapping, key *Node) source.Problem {
	if isTemplate(mapping) {
		return template(mapping.Span, fix(quoteTitle, doubleQuotes(mapping.Span)...))
	}
	return source.Problem{
		Span: key.Span, Cause: "A list or a mapping cannot be a key", Help: "If it is text, put it in quotes",
	}
}

func template(span source.Span, fixes []source.Fix) source.Problem {
	return source.Problem{
		Span: span, Subject: "{{", Cause: "YAML reads a value that starts with '{{' as a mapping inside a mapping",
		Help: "Write a placeholder as ${name}, or put the value in quotes", Fixes: fixes,
	}
}

func notMergeable(kind Kind) source.Problem {
	return source.Problem{
		Subject: "<<", Cause: "'<<' merges mappings, and this is " + kind.String(),
		Help: "Give it an alias of a mapping, as in '<<: *base'",
	}
}

// tabProblem reports tabs as one mistake, since one editor setting makes them all.
func tabProblem(text string, tabs []source.Span) source.Problem {
	problem := source.Problem{
		Span:  tabs[0],
		Cause: "The loader allows a tab only inside quotes, comments and block text",
		Help:  "Use spaces", Fixes: fix("Replace tabs with spaces"),
	}
	if source.StartsLine(text, tabs[0].Start) {
		problem.Cause, problem.Help = "A tab cannot indent a line in YAML", "Indent with spaces"
	}
	for i, tab := range tabs {
		if i > 0 {
			problem.Related = append(problem.Related, source.Related{Span: tab, Message: "another tab"})
		}
		spaces := " "
		if tab.End == len(text) || breakLength(text, tab.End) > 0 {
			spaces = ""
		} else if tab.Start == 0 || text[tab.Start-1] <= ' ' && source.StartsLine(text, tab.Start) {
			spaces = strings.Repeat("  ", tab.End-tab.Start)
		}
		problem.Fixes[0].Edits = append(problem.Fixes[0].Edits, source.Edit{Span: tab, Text: spaces})
	}
	return problem
}
