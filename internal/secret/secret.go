// Package secret recognises credentials, so that a rule can report them and
// every output can redact them.
package secret

import (
	"maps"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/source"
)

// Credential is a literal credential in a text.
type Credential struct {
	Span source.Span
	Kind string // such as "a GitHub token"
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
	{"AKIA", 16, isUpperOrDigit, "an AWS access key"},
	{"ASIA", 16, isUpperOrDigit, "an AWS access key"},
	{"AIza", 35, isToken, "a Google API key"},
	{"hf_", 30, isAlphanumeric, "a Hugging Face token"},
	{"npm_", 36, isAlphanumeric, "an npm token"},
}

// Find returns the credentials in text, in order.
func Find(text string) []Credential {
	if !hasLongWord(text) && !strings.Contains(text, pemStart) {
		return nil
	}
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

const pemStart = "-----BEGIN "

// hasLongWord reports whether text has a word as long as the shortest credential.
// It looks from the word's end backwards, and so skips most of ordinary text.
func hasLongWord(text string) bool {
	const shortest = 20
	for end := shortest; end <= len(text); {
		start := end
		for start > end-shortest && isToken(text[start-1]) {
			start--
		}
		if start == end-shortest {
			return true
		}
		end = start + shortest
	}
	return false
}

// startsWord also holds after an escape such as \n, since source text is searched too.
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

// isLookAlike tells a blanked-out sample, or words joined by hyphens, from a real key.
func isLookAlike(body string) bool {
	if strings.Trim(body, "xX-_") == "" {
		return true
	}
	words := strings.Split(body, "-")
	return len(words) > 2 && !slices.ContainsFunc(words, func(word string) bool { return len(word) >= 16 })
}

// privateKeyLength measures a PEM block, to its END line or the end of its base64.
func privateKeyLength(text string) int {
	rest, ok := strings.CutPrefix(text, pemStart)
	if !ok {
		return 0
	}
	label, _, ok := strings.Cut(rest[:min(len(rest), 40)], "-----")
	if !ok || !strings.Contains(label, "PRIVATE KEY") {
		return 0
	}
	body := len(text) - len(rest) + len(label) + len("-----")
	end := body
	for end < len(text) && (isAlphanumeric(text[end]) || strings.IndexByte("+/=\\ \t\r\n", text[end]) >= 0) {
		end++
	}
	if footer := "-----END " + label + "-----"; strings.HasPrefix(text[end:], footer) {
		return end + len(footer)
	}
	end = len(strings.TrimRight(text[:end], " \t\r\n"))
	if !slices.ContainsFunc(strings.Fields(text[body:end]), func(word string) bool { return len(word) >= 20 }) {
		return 0 // prose that only names the header
	}
	return end
}

// Mask returns text with each credential redacted. Every offset and line stays where it was.
func Mask(text string) string {
	found := Find(text)
	if found == nil {
		return text
	}
	masked := []byte(text)
	for _, credential := range found {
		for i := credential.Span.Start; i < credential.Span.End; i++ {
			if masked[i] > ' ' {
				masked[i] = '*'
			}
		}
	}
	return string(masked)
}

// MaskValues returns text with the values of the secret variables in env redacted.
// A value that a message has cut short is found by its start.
func MaskValues(text string, env map[string]string) string {
	const shortest, telling = 4, 16
	if len(env) == 0 {
		return text
	}
	for _, name := range slices.Sorted(maps.Keys(env)) {
		value := strings.TrimSpace(env[name])
		if len(value) < shortest || !IsVariable(name) {
			continue
		}
		text = strings.ReplaceAll(text, value, "***")
		for start := -1; len(value) > telling; {
			next := strings.Index(text[start+1:], value[:telling])
			if next < 0 {
				break
			}
			start += 1 + next
			end := start + telling
			for end < len(text) && end-start < len(value) && text[end] == value[end-start] {
				end++
			}
			text = text[:start] + "***" + text[end:]
		}
	}
	return text
}

// IsVariable reports whether an environment variable's name says that it holds a secret.
func IsVariable(name string) bool {
	rest, last := cutLastWord(strings.ToUpper(name))
	switch last {
	case "KEY":
		_, kind := cutLastWord(rest)
		return rest != "" && !slices.Contains(harmlessKeys, kind)
	case "PAT", "PASS", "PWD":
		return rest != ""
	}
	return slices.ContainsFunc(secretEndings, func(ending string) bool { return strings.HasSuffix(last, ending) })
}

func cutLastWord(name string) (rest, last string) {
	underscore := strings.LastIndexByte(name, '_')
	return name[:max(underscore, 0)], name[underscore+1:]
}

var (
	secretEndings = []string{"TOKEN", "SECRET", "PASSWORD", "PASSWD", "PASSPHRASE", "APIKEY", "CREDENTIALS", "CREDENTIAL"}
	harmlessKeys  = []string{"PUBLIC", "CACHE", "SORT", "PARTITION", "PRIMARY", "FOREIGN", "ISSUE", "TICKET", "PROJECT"}
)

func isUpperOrDigit(c byte) bool { return 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' }
func isAlphanumeric(c byte) bool { return 'a' <= c && c <= 'z' || isUpperOrDigit(c) }
func isToken(c byte) bool        { return isAlphanumeric(c) || c == '-' || c == '_' }
