package secret

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/source"
)

// connectionKey matches up to the password of a connection string, which follows or precedes another setting.
// Its group is the key. Elsewhere a Pwd is a folder.
var connectionKey = lazy.Pattern(`(?i); *((?:pwd|password)=)|\b((?:pwd|password)=)[^;\r\n]*;[a-z][\w ]*=`)

// findInConnectionStrings returns the password in each text like `Server=db;Pwd=two words`.
func findInConnectionStrings(text string) (found []Credential) {
	if !strings.Contains(text, ";") || !strings.Contains(text, "=") {
		return nil
	}
	for _, match := range connectionKey().FindAllStringSubmatchIndex(text, -1) {
		keyEnd := max(match[3], match[5]) // the group that did not match is at -1
		value := connectionValue(text, keyEnd)
		firstWord := before(value.In(text), " ")
		standsForAnother := isReference(firstWord) || strings.HasPrefix(firstWord, "<")
		if IsDefault("password", value.In(text)) && !standsForAnother {
			found = append(found, Credential{Span: value})
		}
	}
	return found
}

// connectionValue returns the value that starts at an offset, without its quotes.
// Unlike a value in a command, it ends at a semicolon and not at a space.
func connectionValue(text string, start int) source.Span {
	if start < len(text) && isQuote(text[start]) {
		quoted := before(text[start+1:], text[start:start+1]+"\r\n")
		return source.Span{Start: start + 1, End: start + 1 + len(quoted)}
	}
	value := before(text[start:], ";\"`\r\n") // an apostrophe may be part of it
	value = strings.TrimRight(value, " \t',)]")
	return source.Span{Start: start, End: start + len(value)}
}
