package secret

import (
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/source"
)

// urlPasswords returns the password of each scheme://user:password@host in text.
func urlPasswords(text string) (found []Credential) {
	for at := 0; ; {
		next := strings.Index(text[at:], "://")
		if next < 0 {
			return found
		}
		at += next + len("://")
		info := userInfo(text[at:])
		user, password, _ := strings.Cut(info, ":")
		if password == "" {
			continue
		}
		// In https://host:8080?to=a@b the colon starts a port, and in docker://alpine:3@sha256:… a tag.
		isHost := strings.ContainsAny(user, "?#/,") || port().MatchString(password)
		isTag := strings.HasPrefix(text[at+len(info):], "@sha256:")
		isNoLogin := isHost || isTag || isPattern(user, password)
		if password != user && !isNoLogin && !isStandIn(password) {
			start := at + len(user) + len(":")
			span := source.Span{Start: start, End: start + len(password)}
			found = append(found, Credential{span, "a password in a URL"})
		}
	}
}

// port matches one before a path, a JDBC setting, Markdown's marks, or a script that has no spaces.
var port = lazy.Pattern(`^\d+(?:[?#/,]|;\w+=|\|\w|\]\(|[\p{Han}\p{Hiragana}\p{Katakana}、。])`)

// isPattern recognises a regular expression for a user and a password, such as [^:]+:[^@]+ or (.+):(.*).
func isPattern(user, password string) bool {
	startsLikeOne := func(text string) bool { return strings.IndexAny(text, "[(.") == 0 }
	endsLikeOne := strings.TrimRight(password, "+*})^") != password
	return endsLikeOne && (strings.HasSuffix(user, "[^") || startsLikeOne(user) && startsLikeOne(password))
}

// userInfo returns what stands before the @ in the text after ://, or "".
func userInfo(text string) string {
	const ends, longestWithSlash = "\\\"` \t\r\n", 128
	authority := before(text, ends+"/")
	if at := strings.LastIndexByte(authority, '@'); at >= 0 {
		return authority[:at]
	}
	// People paste a password that has a slash, as base64 does, without encoding it.
	_, start, _ := strings.Cut(authority, ":")
	if isStandIn(start) || strings.EqualFold(start, "port") || strings.HasPrefix(authority, "[") {
		return ""
	}
	word := before(text[:min(len(text), longestWithSlash)], ends)
	return word[:max(strings.IndexByte(word, '@'), 0)]
}

// before returns text up to the first of the characters.
func before(text, characters string) string {
	if end := strings.IndexAny(text, characters); end >= 0 {
		return text[:end]
	}
	return text
}

// percentDecode returns text with each %XX decoded, and for each offset in the result, its end
// included, the offset in text.
func percentDecode(text string) (decoded string, offsets []int) {
	out := make([]byte, 0, len(text))
	for at := 0; at < len(text); at++ {
		offsets = append(offsets, at)
		c, isEscape := percentEscape(text[at:])
		if isEscape {
			at += len("XX")
		}
		out = append(out, c)
	}
	return string(out), append(offsets, len(text))
}

func hasPercentEscape(text string) bool {
	for at := strings.IndexByte(text, '%'); at >= 0; at = strings.IndexByte(text, '%') {
		if _, isEscape := percentEscape(text[at:]); isEscape {
			return true
		}
		text = text[at+1:]
	}
	return false
}

// percentEscape returns the byte that text starts with, decoded if it is written as %XX.
func percentEscape(text string) (c byte, isEscape bool) {
	if text[0] == '%' && len(text) >= len("%XX") {
		if value, err := strconv.ParseUint(text[1:3], 16, 8); err == nil {
			return byte(value), true
		}
	}
	return text[0], false
}
