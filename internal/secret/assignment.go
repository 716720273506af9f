package secret

import (
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/source"
)

const quotes = "\"'`"

// findAssigned returns the value of each name=value, "name": "value" and ${name:-value} whose name
// looks like a secret's.
func findAssigned(text string) (found []Credential) {
	hasCall := strings.Contains(text, "plan use")
	hasMember := strings.Contains(text, `":`) || strings.Contains(text, `" :`) || strings.Contains(text, `':`)
	hasSign := strings.Contains(text, "=") || strings.Contains(text, "${") || hasMember
	if !hasCall && !hasSign {
		return nil
	}
	shownEnd := 0 // of the last value that was not redacted
	for at := 0; at < len(text); at++ {
		if !isToken(text[at]) {
			continue
		}
		name := firstName(text[at:])
		if strings.HasSuffix(text[:at], "${") {
			name = before(name, "-") // there a hyphen starts a default, but not in ${app.api-key}
		}
		inBraces := opensBraces(text[:at])
		end := at + len(name)
		endsLikeName := end < len(text) && (text[end] == '=' || text[end] == '\\' || isQuote(text[end]))
		mayHaveValue := endsLikeName || inBraces || hasCall
		if mayHaveValue && standsForPassword(text[:at], name) {
			name = "password"
		}
		if !mayHaveValue || !IsArgument(name) {
			at = end
			continue
		}
		value := assignedValue(text, at, end, hasCall)
		if inBraces {
			value = fallback(text, end)
		} else if member := jsonValue(text, at, end); IsCredential(name, member.In(text)) {
			value = member // JSON has many a harmless routing_key, so there the name is not enough
		}
		// In single quotes a shell takes a dollar sign literally.
		isLiteralDollar := strings.HasPrefix(text[end:], "='$") && !strings.HasPrefix(text[end:], "='${")
		if isLiteralDollar || IsDefault(name, value.In(text)) {
			found = append(found, Credential{Span: value})
		} else if at >= shownEnd {
			// It may hold a secret, as token="$(login --password=x)" does. One level keeps the time linear.
			shownEnd = value.End
			at = end
			continue
		}
		at = max(end, value.End)
	}
	return found
}

// opensBraces reports whether a text ends with "${", or with a scope after that, as "${db." does.
func opensBraces(lead string) bool {
	if scope, hasDot := strings.CutSuffix(lead, "."); hasDot {
		lead = strings.TrimRightFunc(scope, unicode.IsLetter)
	}
	return strings.HasSuffix(strings.TrimSuffix(lead, " "), "${")
}

// standsForPassword recognises a name that is a secret's only after a certain text.
func standsForPassword(lead, name string) bool {
	isTypo := followsArgOption(lead) && isMisspelt(name) // the finding about it would show the value
	return isTypo || isOdbcPassword(lead, name)
}

// followsArgOption reports whether the next word, in a command or in a list, is that of an --arg.
func followsArgOption(lead string) bool {
	return endsWithArgOption(strings.TrimRight(lead, " =,"+quotes))
}

// endsWithArgOption allows for a word processor, which makes a dash of two hyphens.
func endsWithArgOption(lead string) bool {
	return hasEnding(strings.TrimRight(lead, " \t\u00a0="), []string{"--arg", "–arg", "—arg"})
}

// firstName returns the letters, digits, hyphens and underscores that text starts with.
func firstName(text string) string {
	end := 0
	for end < len(text) && isToken(text[end]) {
		end++
	}
	return text[:end]
}

// fallback returns the value in ${name:-value} and its like, given where the name ends.
func fallback(text string, nameEnd int) source.Span {
	rest := text[nameEnd:]
	value := strings.TrimLeft(rest, ":-=+")
	if value == rest || strings.HasPrefix(value, "?") { // after ":?" comes an error message
		return source.At(nameEnd)
	}
	start := len(text) - len(value)
	return source.Span{Start: start, End: start + len(before(value, "}\r\n"))}
}

// jsonMember matches from the end of a name in JSON to the end of its text. The quotes may be escaped, as in a script,
// or single, as Python prints them.
var jsonMember = lazy.Pattern(`^(?:" ?: *"((?:[^"\\\r\n]|\\.)*)"|\\": *\\"([^"\r\n]*)\\"|': *'([^'\r\n]*)')`)

// jsonValue returns the value in "name": "value", given where the name starts and ends.
func jsonValue(text string, nameStart, nameEnd int) source.Span {
	match := jsonMember().FindStringSubmatchIndex(text[nameEnd:])
	// In hidden ? "password" : "text" the colon parts two choices.
	isChoice := strings.HasSuffix(text[:nameStart], `? "`) && strings.HasPrefix(text[nameEnd:], `" :`)
	if match == nil || isChoice {
		return source.At(nameEnd)
	}
	// The groups that did not match are at -1.
	start := max(match[2], match[4], match[6])
	end := max(match[3], match[5], match[7])
	return source.Span{Start: nameEnd + start, End: nameEnd + end}
}

// assignedValue returns what is given to the name between start and end. The span is empty if nothing is.
func assignedValue(text string, start, end int, hasCall bool) source.Span {
	lead := text[:start]
	rest := text[end:]
	var open byte
	if start > 0 && isQuote(text[start-1]) { // as in "name=two words"
		open = text[start-1]
		lead = lead[:start-1]
	}
	if open != 0 && strings.HasPrefix(rest, string(open)+"=") { // as in "name"=value
		open = 0
		rest = rest[1:]
	}
	given, hasSign := strings.CutPrefix(rest, "=")
	if hasCall && endsWithArgOption(lead) { // a mistyped call has ":" or a space in place of the "="
		given = strings.TrimLeft(rest, "=: ")
		sign := rest[:len(rest)-len(given)]
		isSomethingElse := strings.HasSuffix(sign, " ") && given != "" && strings.Contains(`-\(`, given[:1])
		hasSign = sign != "" && !isSomethingElse
	}
	if !hasSign || strings.HasPrefix(given, "=") {
		return source.At(end)
	}
	word := shellWord(given, open)
	if quoted := inCurlyQuotes(lead, given); len(quoted) > len(word) && IsDefault("password", quoted) {
		word = quoted
	}
	word = strings.TrimRight(word, quotes+",;)]")
	value := strings.TrimLeft(word, `"'`)
	wordEnd := len(text) - len(given) + len(word)
	return source.Span{Start: wordEnd - len(value), End: wordEnd}
}

// inCurlyQuotes returns given up to its closing curly quote, if one opens before the name or the value.
// To a shell these are no quotes, but all that they hold was meant as the value.
func inCurlyQuotes(lead, given string) string {
	for _, pair := range [][2]string{{"“", "”"}, {"‘", "’"}} {
		opening, closing := pair[0], pair[1]
		inside, opensValue := strings.CutPrefix(given, opening)
		if !opensValue && !strings.HasSuffix(lead, opening) {
			continue
		}
		rest := inside[len(before(inside, opening+closing+"\r\n")):]
		if strings.HasPrefix(rest, closing) {
			return given[:len(given)-len(rest)]
		}
	}
	return ""
}

// shellWord returns text up to the first space that is neither quoted nor escaped, or to the end of its line.
// The text starts inside the quote open, unless that is 0.
func shellWord(text string, open byte) string {
	for i := range len(text) {
		switch c := text[i]; {
		case c == '\n' || c == '\r':
			return text[:i]
		case open != 0:
			if c == open {
				open = 0
			}
		case c <= ' ' && !strings.HasSuffix(text[:i], `\`):
			return text[:i]
		case isQuote(c) && (i == 0 || i+1 < len(text) && isToken(text[i+1])): // otherwise it ends a quotation
			open = c
		}
	}
	return text
}

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }
