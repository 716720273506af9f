package message

import (
	"slices"
	"strings"
)

// logCommands are what GitHub, Azure Pipelines and TeamCity obey before a [, anywhere in a line of a job's log.
var logCommands = []string{"##", "##vso", "##teamcity"}

// EscapedBracket stands for the [ of such a command.
const EscapedBracket = `\x5b`

// StartsLogCommand reports whether a CI runner would obey a [ that follows the text.
func StartsLogCommand(text string) bool {
	return slices.ContainsFunc(logCommands, func(start string) bool { return strings.HasSuffix(text, start) })
}

func withoutLogCommands(text, bracket string) string {
	for _, start := range logCommands {
		text = strings.ReplaceAll(text, start+"[", start+bracket)
	}
	return text
}
