package config

import (
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/source"
)

// ParseEnvFile reads NAME=VALUE lines, with comments, quotes and a leading "export".
// Nothing in a value is expanded, and no problem repeats a line, which may hold a secret.
func ParseEnvFile(text string) (map[string]string, []source.Problem) {
	if !utf8.ValidString(text) {
		return nil, []source.Problem{{Cause: "The file is not UTF-8", Help: "Save it as UTF-8"}}
	}
	env := map[string]string{}
	var problems []source.Problem
	for at := len(text) - len(strings.TrimPrefix(text, source.BOM)); at < len(text); at = source.NextLine(text, at) {
		line := text[at:source.LineEnd(text, at)]
		if trimmed := strings.TrimSpace(line); trimmed == "" || trimmed[0] == '#' {
			continue
		}
		name, rest, found := strings.Cut(line, "=")
		name = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(name), "export "))
		if !found || !loader.IsVariableName(name) {
			problems = append(problems, source.Problem{Span: source.At(at), Cause: "This line is not NAME=VALUE", Help: "Correct it, or start it with '#'"})
			continue
		}
		value := strings.TrimLeft(rest, " \t")
		if value == "" || value[0] != '"' && value[0] != '\'' {
			value, _, _ = strings.Cut(rest, " #")
			env[name] = strings.TrimSpace(value)
			continue
		}
		open := at + len(line) - len(value)
		value, length, closed := unquote(text[open:])
		if !closed {
			return env, append(problems, source.Problem{Span: source.At(open), Cause: "This quote is never closed", Help: "Add the closing quote"})
		}
		env[name], at = value, open+length
	}
	return env, problems
}

// unquote reads the quoted value that text starts with. It may span lines.
func unquote(text string) (value string, length int, closed bool) {
	var out strings.Builder
	for i := 1; i < len(text); i++ {
		c := text[i]
		if c == text[0] {
			return out.String(), i + 1, true
		}
		if c == '\\' && text[0] == '"' && i+1 < len(text) {
			if escape := strings.IndexByte(`nrt"\$`, text[i+1]); escape >= 0 {
				c = "\n\r\t\"\\$"[escape]
				i++
			}
		}
		out.WriteByte(c)
	}
	return "", 0, false
}
