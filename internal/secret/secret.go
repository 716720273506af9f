// Package secret recognises credentials, so that a rule can report them and every output can redact them.
// It knows one by its form, such as a vendor's prefix, or by the name that it is given.
package secret

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/source"
)

// Credential is a literal credential in a text.
type Credential struct {
	Span source.Span
	Kind string // such as "a GitHub token"; empty if only its name gives it away
}

// form is a well-known prefix followed by at least length characters of an alphabet.
type form struct {
	prefix string
	length int
	accept func(byte) bool
	kind   string
}

var forms = [...]form{
	{"sk-ant-", 24, isToken, "an Anthropic API key"},
	{"sk-", 20, isToken, "an OpenAI-style API key"},
	{"sk_live_", 16, isAlphanumeric, "a Stripe key"},
	{"rk_live_", 16, isAlphanumeric, "a Stripe key"},
	{"ghp_", 30, isAlphanumeric, "a GitHub token"},
	{"gho_", 30, isAlphanumeric, "a GitHub token"},
	{"ghu_", 30, isAlphanumeric, "a GitHub token"},
	{"ghs_", 30, isAlphanumeric, "a GitHub token"},
	{"ghr_", 30, isAlphanumeric, "a GitHub token"},
	{"github_pat_", 40, isToken, "a GitHub token"},
	{"glpat-", 20, isToken, "a GitLab token"},
	{"xoxb-", 20, isToken, "a Slack token"},
	{"xoxp-", 20, isToken, "a Slack token"},
	{"xoxa-", 20, isToken, "a Slack token"},
	{"hooks.slack.com/services/", 40, isInPath, "a Slack webhook's URL"},
	{"AKIA", 16, isUpperOrDigit, "an AWS access key"},
	{"ASIA", 16, isUpperOrDigit, "an AWS access key"},
	{"AIza", 35, isToken, "a Google API key"},
	{"hf_", 30, isAlphanumeric, "a Hugging Face token"},
	{"npm_", 36, isAlphanumeric, "an npm token"},
}

// Find returns what must not be printed of a text, in order and without overlap: the credentials
// of a known form, and the value that is assigned to each name that looks like a secret's.
func Find(text string) []Credential {
	found := append(FindByForm(text), findByName(text)...)
	// An odd space may stand for an ordinary one, or be a part of a value.
	if strings.Contains(text, "\u00a0") || strings.Contains(text, "\u3000") {
		isProse := func(c Credential) bool { return strings.ContainsFunc(c.Span.In(text), isUnspacedScript) }
		found = append(found, slices.DeleteFunc(findByName(plainSpaces.Replace(text)), isProse)...)
	}
	return merge(found)
}

func findByName(text string) []Credential {
	return slices.Concat(findAssigned(text), findInConnectionStrings(text), findSettingsInProse(text))
}

// isUnspacedScript recognises Chinese and Japanese, in which a whole sentence would pass for one value.
func isUnspacedScript(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

// plainSpaces replaces each byte of an odd space with a space, so that every offset stays.
var plainSpaces = strings.NewReplacer("\u00a0", "  ", "\u3000", "   ")

// FindByForm returns the credentials of a known form, in order and without overlap.
func FindByForm(text string) []Credential {
	if !mayHoldCredential(text) {
		return nil
	}
	const encodings = 2 // a URL in the query of another is encoded twice
	return merge(findEncoded(text, encodings))
}

// merge sorts credentials, and joins those that overlap.
func merge(all []Credential) (merged []Credential) {
	order.By(all, func(c Credential) int { return c.Span.Start })
	for _, credential := range all {
		if last := len(merged) - 1; last >= 0 && credential.Span.Start < merged[last].Span.End {
			merged[last].Span.End = max(merged[last].Span.End, credential.Span.End)
		} else {
			merged = append(merged, credential)
		}
	}
	return merged
}

// mayHoldCredential is a quick test that most texts fail.
func mayHoldCredential(text string) bool {
	if strings.Contains(text, "@") || hasPercentEscape(text) {
		return true
	}
	return len(text) >= shortestToken && (hasLongWord(text) || strings.Contains(text, pemStart))
}

// findEncoded searches text as it is written, and after up to that many rounds of percent-decoding.
func findEncoded(text string, rounds int) []Credential {
	found := append(findTokens(text), urlPasswords(text)...)
	if rounds == 0 || !hasPercentEscape(text) {
		return found
	}
	decoded, offsets := percentDecode(text)
	for _, credential := range findEncoded(decoded, rounds-1) {
		credential.Span = source.Span{Start: offsets[credential.Span.Start], End: offsets[credential.Span.End]}
		found = append(found, credential)
	}
	return found
}

// findTokens returns the private keys and the tokens of a well-known form.
func findTokens(text string) []Credential {
	var found []Credential
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case 's', 'r', 'g', 'x', 'A', 'h', 'n', '-': // the first bytes of the forms
			if !startsWord(text, i) {
				continue
			}
			if length, kind := match(text[i:]); length > 0 {
				if kind != "" {
					found = append(found, Credential{source.Span{Start: i, End: i + length}, kind})
				}
				i += length - 1
			}
		}
	}
	return found
}

// shortestToken is the length of the shortest of the forms.
const shortestToken = 20

// hasLongWord reports whether text has a word as long as a token.
// It looks from the word's end backwards, and so skips most of ordinary text.
func hasLongWord(text string) bool {
	for end := shortestToken; end <= len(text); {
		start := end
		for start > end-shortestToken && isToken(text[start-1]) {
			start--
		}
		if start == end-shortestToken {
			return true
		}
		end = start + shortestToken
	}
	return false
}

// startsWord reports whether a word starts at i. One also does after an escape such as \n,
// since source text is searched too.
func startsWord(text string, i int) bool {
	return i == 0 || !isAlphanumeric(text[i-1]) || i > 1 && text[i-2] == '\\'
}

// match returns the length of the credential that text starts with. The kind is
// empty for a look-alike.
func match(text string) (length int, kind string) {
	if text[0] == '-' {
		return privateKeyLength(text), "a private key"
	}
	for i := range forms {
		form := &forms[i]
		if form.prefix[0] != text[0] || !strings.HasPrefix(text, form.prefix) {
			continue
		}
		end := len(form.prefix)
		for end < len(text) && form.accept(text[end]) {
			end++
		}
		if body := text[len(form.prefix):end]; len(body) >= form.length {
			if isLookAlike(body) {
				return end, ""
			}
			return end, form.kind
		}
	}
	return 0, ""
}

// isLookAlike tells a vendor's sample, or words joined by hyphens, from a real key.
func isLookAlike(body string) bool {
	lower := strings.ToLower(body)
	if strings.Trim(lower, "x-_") == "" || strings.Contains(lower, "example") || strings.Contains(lower, "xxxxxxxx") {
		return true
	}
	if _, token := path.Split(body); token != body { // a webhook's, which has letters of both cases and digits
		isOneCase := token == strings.ToLower(token) || token == strings.ToUpper(token)
		return isOneCase || !strings.ContainsAny(token, "0123456789")
	}
	words := strings.Split(body, "-")
	return len(words) > 2 && !slices.ContainsFunc(words, func(word string) bool { return len(word) >= 16 })
}

func isUpperOrDigit(c byte) bool { return 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' }
func isAlphanumeric(c byte) bool { return 'a' <= c && c <= 'z' || isUpperOrDigit(c) }
func isToken(c byte) bool        { return isAlphanumeric(c) || c == '-' || c == '_' }
func isInPath(c byte) bool       { return isAlphanumeric(c) || c == '/' }
