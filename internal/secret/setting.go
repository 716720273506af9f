package secret

import (
	"regexp"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/source"
)

// A setting is a way in which code gives a name a value.
type setting struct {
	// mayMatch is a test that most texts fail, and that is much quicker than the pattern.
	mayMatch func(text string) bool
	// pattern has two groups, the name and the value.
	pattern func() *regexp.Regexp
	// isAlsoProse says that a sentence may match, as "never pass --token or --password" does.
	isAlsoProse bool
}

const quotedText = `"[^"\r\n]*"|'[^'\r\n]*'`

var settings = []setting{
	{ // a line of a program or a Makefile
		mayMatch: hasAny(" = ", "\t=", ":=", "?="),
		pattern: lazy.Pattern(`(?m)^[ \t]*(?:[\w-]+: export |\w+ )*` + // such as "export const"
			`(?:[\w.]+\[["']|\$env:)?(\$?[\w.]+)(?:["']\])?` + // the name, perhaps in brackets
			`(?:: *\w+)?` + // or with a type
			`[ \t]*[:?]?=[ \t]*(` + quotedText + `|[^\s(){}]+)` +
			`[ \t;,\r]*(?:[ \t](?:#|//).*)?$`), // and perhaps a comment
	},
	{ // a variable of one of make's targets
		mayMatch: hasAny(" = ", ":=", "?="),
		pattern:  lazy.Pattern(`(?m)^[\w-]+: +([A-Z\d_]+) *[:?]?= *(\S+)`),
	},
	{ // the default of a function's parameter that has a type
		mayMatch: hasAny(` = "`, " = '"),
		pattern:  lazy.Pattern(`(\w+): *[\w\[\]| ]+ = (` + quotedText + `)`),
	},
	{ // an option and the word after it, in a command or in a list of quoted words
		mayMatch:    hasAny("--"),
		pattern:     lazy.Pattern(`--([\w-]+)(?: +|["'], *)(` + quotedText + `|[^\s\\|&;<>-][^\s]*)`),
		isAlsoProse: true,
	},
	{ // a value with an escaped quote in it. Find stops at that quote, which may close a Windows path
		mayMatch: hasAny(`\"`),
		pattern:  lazy.Pattern(`([\w-]+)="([^"\r\n]*\\"(?:[^"\\\r\n]|\\.)*)"`),
	},
	{ // what a comment cuts off the value of a call's argument
		mayMatch: hasAny("--arg"),
		pattern:  lazy.Pattern(`(?m)--arg[ =]([\w-]+)=[^\s"'$]+ (#[^\s#:]+)(?:\s|$)`),
	},
	{ // a Dockerfile's variable
		mayMatch: hasAny("ENV "),
		pattern:  lazy.Pattern(`(?m)^[ \t]*ENV +(\w+) +([^\r\n]*\S)`),
	},
	{ // the default of a variable, as in getenv("NAME", "value") and env.NAME || "value"
		mayMatch: mayReadVariable,
		pattern: lazy.Pattern(`(?i:env(?:iron)?(?:\.(?:get|fetch|setdefault))?)(?:\.|[(\[]["'])(\w+)` +
			`(?:["'], *(?:default=)?|(?:["'][)\]])? (?:\|\||\?\?|or) )(` + quotedText + `)`),
	},
	header,
	jsonHeader,
}

// header is an HTTP header in quotes, whose value may follow a word such as "Bearer".
var header = setting{
	mayMatch: hasAny("-H", "--header"),
	pattern:  lazy.Pattern(`(?:-H|--header)[ =]?["']([\w-]+): *(?:\w+ +)?([^"'\s$]+)["']`),
}

// jsonHeader is the Authorization header in JSON or in a program's map. The quotes may be escaped, as in a script.
var jsonHeader = setting{
	mayMatch: hasAny("uthorization"),
	pattern: lazy.Pattern(`(?i)\b(authorization)\\?["']?: *\\?["']` +
		`(?:` + strings.Join(schemes, "|") + `) +([^"'\\\s$]+)\\?["']`),
}

// proseSettings are those that a prompt or a message may hold too.
var proseSettings = []setting{
	header,
	jsonHeader,
	{ // that header with no quotes around its value
		mayMatch: hasAny("uthorization"),
		pattern:  lazy.Pattern(`(?i)\b(authorization): *(?:` + strings.Join(schemes, "|") + `) +([\w.~+/=-]+)`),
	},
	{ // an option and several words in quotes
		mayMatch: hasAny("--"),
		pattern:  lazy.Pattern(`--([\w-]+) +["']([^"'\r\n]* [^"'\r\n]*)["']`),
	},
	{ // an option and the word after it
		mayMatch: hasAny("--"),
		pattern:  lazy.Pattern(`--([\w-]+) +["']?([^\s"'\x60<>-][^\s"'\x60<>]*)`),
	},
	{ // a line of a config or a program that a text quotes
		mayMatch: func(text string) bool { return mayFollowName(text, ": ") || mayFollowName(text, " = ") },
		pattern:  lazy.Pattern(`(?m)^[ \t]*(?:[-*] )?([\w.-]+)(?:: +["']?| = ["'])([^\s"'\x60()]{8,})["']?[ \t\r]*$`),
	},
	{ // a variable whose value touches the colon, which YAML takes for one word
		mayMatch: hasAny("WORD:", "KEY:", "TOKEN:", "SECRET:"),
		pattern:  lazy.Pattern(`\b([A-Z][A-Z\d_]*):([^\s,}"'\x60]+)`),
	},
}

// templateDefault is the default in {{ name | default("value") }} and ${{ secrets.NAME || 'value' }}.
var templateDefault = setting{
	mayMatch: hasAny("{{"),
	pattern: lazy.Pattern(`\{\{-?\pZ*(?:\w*\.)*(\w+)` +
		`\pZ*(?:\|\pZ*default[(:\pZ]|\|\||\pZor\pZ)\pZ*(` + quotedText + `)`),
}

func hasAny(signs ...string) func(text string) bool {
	return func(text string) bool {
		return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(text, sign) })
	}
}

// mayFollowName reports whether a sign stands anywhere after what may be a secret's name.
func mayFollowName(text, sign string) bool {
	for before, rest, found := strings.Cut(text, sign); found; before, rest, found = strings.Cut(rest, sign) {
		if mayBeSecret(before) {
			return true
		}
	}
	return false
}

// mayReadVariable looks for more than "env", since many an action speaks of an environment.
func mayReadVariable(text string) bool {
	hasWord := hasAny("env", "Env", "ENV")
	hasLookup := hasAny("env.", "env(", "env[", "environ.", "environ(", "environ[")
	return hasWord(text) && hasLookup(strings.ToLower(text))
}

// shortWord matches a word that is more likely part of a sentence than a value.
var shortWord = lazy.Pattern(`^[a-z]{1,6}[.,]?$`)

// FindSettings returns the value of each setting whose name looks like a secret's. It is for code, such as the
// lines around a finding. [Find] takes fewer of them, since prose has these forms for other reasons.
func FindSettings(text string) (found []Credential) {
	for _, s := range settings {
		found = append(found, s.find(text, IsDefault)...)
	}
	return found
}

// mayHaveSetting is false for a plain name or sentence. Every setting has one of these signs.
var mayHaveSetting = hasAny(":", "=", "--", "{{")

// findSettingsInProse returns the settings whose value shows too that it is a secret.
func findSettingsInProse(text string) []Credential {
	if !mayHaveSetting(text) {
		return nil
	}
	found := templateDefault.find(text, IsCredential) // many a routing_key has a default
	for _, s := range proseSettings {
		found = append(found, s.find(text, isBeyondDoubt)...)
	}
	return found
}

// isBeyondDoubt is false for "the --password argument", and for the ID after --gpg-key.
func isBeyondDoubt(name, value string) bool {
	variable := asVariable(name)
	isCertain := hasEnding(variable, certainEndings) || strings.HasSuffix(variable, "TOKEN")
	return isCertain && strings.ContainsAny(value, "0123456789") && IsCredential(name, value)
}

func (s setting) find(text string, isSecret func(name, value string) bool) (found []Credential) {
	if !s.mayMatch(text) {
		return nil
	}
	for _, match := range s.pattern().FindAllStringSubmatchIndex(text, -1) {
		name := text[match[2]:match[3]]
		if strings.EqualFold(name, authorization) {
			name = "token"
		}
		value := source.Span{Start: match[4], End: match[5]}
		isProse := s.isAlsoProse && shortWord().MatchString(value.In(text))
		if !isProse && isSecret(name, strings.Trim(value.In(text), quotes)) {
			found = append(found, Credential{Span: value})
		}
	}
	return found
}
