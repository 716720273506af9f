package secret

import (
	"slices"
	"strings"
	"unicode"
)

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

// IsDefault reports whether value, as the default of the argument with that name, is a credential.
func IsDefault(name, value string) bool {
	const shortest = 4
	if len(value) < shortest || !IsArgument(name) || isStandIn(value) || strings.ContainsAny(value[:1], "/~.") || strings.Contains(value, "://") {
		return false
	}
	name = asVariable(name)
	if slices.ContainsFunc(certainNames, func(certain string) bool { return strings.HasSuffix(name, certain) }) {
		return true
	}
	// A stop_token, a group_key or a tls_secret is often an ordinary word or name.
	shortestRandom := 8
	if name == "TOKEN" || name == "SECRET" {
		shortestRandom = 6
	}
	return slices.ContainsFunc(strings.FieldsFunc(value, isSeparator), func(word string) bool {
		return len(word) >= shortestRandom && strings.ContainsAny(word, "0123456789") && strings.ContainsFunc(word, unicode.IsLetter)
	})
}

// IsArgument is IsVariable for an argument's name, which may be in camelCase.
func IsArgument(name string) bool { return IsVariable(asVariable(name)) }

// asVariable spells an argument's name as a variable's: secretKey and secret-key are SECRET_KEY.
func asVariable(name string) string {
	var out strings.Builder
	out.Grow(len(name))
	previous := ' '
	for _, r := range strings.ReplaceAll(name, "-", "_") {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToUpper(r))
		previous = r
	}
	return out.String()
}

// certainNames are the endings of names that hold nothing but credentials.
var certainNames = []string{
	"PASSWORD", "PASSWD", "PASSPHRASE", "APIKEY", "API_KEY", "API_TOKEN", "API_SECRET",
	"ACCESS_KEY", "ACCESS_TOKEN", "AUTH_TOKEN", "CLIENT_SECRET", "SECRET_KEY", "DB_PASS", "DB_PWD",
}

// isStandIn reports whether a password is a placeholder, a variable or one of the usual samples.
func isStandIn(password string) bool {
	if password == "" {
		return true
	}
	isBracketed := strings.ContainsAny(password[:1], "{<[(") && strings.ContainsAny(password, "}>])")
	if isBracketed || strings.ContainsAny(password[:1], "$%") || strings.Contains(password, "${") || strings.Trim(password, "*xX.…") == "" {
		return true
	}
	words := strings.FieldsFunc(strings.ToLower(password), isSeparator)
	isVariableName := len(words) > 1 && password == strings.ToUpper(password) && IsVariable(password)
	return isVariableName || !slices.ContainsFunc(words, func(word string) bool { return !isSampleWord(word) }) ||
		slices.Contains(words, "your") || slices.Contains(words, "example")
}

func isSampleWord(word string) bool {
	switch strings.TrimPrefix(strings.TrimPrefix(word, "your"), "my") {
	case "", "password", "passwd", "pass", "pwd", "pw", "p", "secret", "token", "key", "api", "apikey", "access", "auth", "db", "user", "here",
		"change", "changeme", "changeit", "replace", "me", "none", "null", "unset", "not", "set", "todo", "redacted", "placeholder", "dummy", "test", "bar":
		return true
	}
	return false
}

func isSeparator(r rune) bool { return r == '-' || r == '_' || r == ' ' }
