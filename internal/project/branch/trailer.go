package branch

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/project/git"
)

// trailer is a line of a commit message that accepts the changes to one name.
type trailer struct {
	commit       git.Commit
	name, reason string
}

// A squash indents the messages that it joins, or makes a list of them.
var trailerLine = lazy.Pattern(`(?i)^([\s\p{Zs}]*(?:(?:[-*+•]|\d+[.)])[\s\p{Zs}]+)*)` +
	compare.TrailerKey + `[ \t]*:(.*)$`)

// The name is in quotes if it has a space. Punctuation after it is no part of it.
var nameAndReason = lazy.Pattern("^(?:\"([^\"]+)\"|'([^']+)'|`([^`]+)`|(\\S+?))[:,;.]*(?: (.*))?$")

func trailersOf(commit git.Commit) (trailers []trailer) {
	lines := strings.Split(commit.Message, "\n")
	for i, line := range lines {
		match := trailerLine().FindStringSubmatch(line)
		if match == nil {
			continue
		}
		words := strings.Fields(match[2])
		// As in git, a line that is indented further continues the value.
		for _, next := range lines[i+1:] {
			indent := len(next) - len(strings.TrimLeft(next, " \t"))
			if indent <= len(match[1]) || strings.TrimSpace(next) == "" || trailerLine().MatchString(next) {
				break
			}
			words = append(words, strings.Fields(next)...)
		}
		if parts := nameAndReason().FindStringSubmatch(strings.Join(words, " ")); parts != nil {
			trailers = append(trailers, trailer{commit, strings.Join(parts[1:5], ""), parts[5]})
		}
	}
	return trailers
}

// namesIn returns the names in a commit's trailers, each in its normal spelling.
func namesIn(commit git.Commit) map[string]bool {
	names := map[string]bool{}
	for _, t := range trailersOf(commit) {
		names[normal(t.name)] = true
	}
	return names
}

// wordsOfReasons returns, for each word in the trailers' reasons, the short ID of a commit that has it.
func wordsOfReasons(trailers []trailer) map[string]string {
	commits := map[string]string{}
	for _, t := range trailers {
		for word := range strings.FieldsSeq(t.reason) {
			commits[strings.Trim(word, "`'\",;:.")] = t.commit.ShortID
		}
	}
	return commits
}
