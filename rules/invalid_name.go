package rules

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/lint"
)

var invalidName = &lint.Rule{
	ID: "invalid-name", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "An action's `name` that is not `namespace/name`",
		Why: "Each of the two parts has lower-case letters, digits, hyphens and underscores, " +
			"and starts with a letter or a digit. A file cannot name a server.",
		Bad:  "name: UpdateDependencies",
		Good: "name: local/update-dependencies",
		Fix:  "Unsafe: corrects the name, in the namespace `local` if it has none.",
	},
	Check: func(p *lint.Pass) {
		for v := range judged(p, loader.Malformed) {
			if v.Key == format.Name {
				reportName(p, v, "Invalid action name %s. Names must follow the namespace/name format, and this one %s")
			}
		}
	},
}

// reportName reports a value that is not namespace/name. cause is a format that takes the value and its mistakes.
func reportName(p *lint.Pass, v *loader.Value, cause string) {
	d := lint.Problem{
		Span: v.Span(), Subject: v.Text, Cause: fmt.Sprintf(cause, message.Quote(v.Text), nameMistakes(v.Text)),
		Help: "Use lower-case letters, digits, '-' and '_' on each side of one '/'",
	}
	switch corrected := correctName(v.Text); {
	case v.Key.Nullable && isOneOf(strings.ToLower(v.Text), "", "none", "nil", "null"):
		d.Help = "For no actor, write null or remove the key"
	case strings.Contains(v.Text, "$") && !hasReference(v):
		d.Help = "An environment variable is written ${NAME}, with braces and no default"
	case v.Key.IsActor() && isModelName(v.Text) && corrected != strings.ToLower(v.Text):
		d.Help = "No actor has a model's name in another spelling: " +
			"write an actor file that names the model, and give its name here, as in 'local/planner'"
	case p.IsPassword(v.Node): // a correction would show it
	case format.IsNamespaced(corrected) && !hasReference(v) && secret.Find(v.Text) == nil:
		d.Help = message.DidYouMean(corrected)
		d.Fixes = replaceWith(p, v, corrected)
	}
	p.Report(d)
}

// nameMistakes says which parts of a name are wrong. A ${VAR} is taken to hold what is right.
func nameMistakes(written string) string {
	name := loader.ReplaceReferences(written, "a")
	hasVariable := name != written
	var mistakes []string
	add := func(found bool, mistake string) {
		if found {
			mistakes = append(mistakes, mistake)
		}
	}
	bare := withoutServer(name)
	namespace, short, _ := strings.Cut(bare, "/")
	add(bare != name, "a 'server:' prefix")
	lacksSlash := !strings.Contains(bare, "/") && !hasVariable // a variable may hold the slash
	add(lacksSlash || namespace == "", "no namespace")
	add(endsWith(bare, "/"), "no name after the slash")
	add(strings.Contains(short, "/"), "more than one slash")
	add(strings.ContainsFunc(bare, unicode.IsUpper), "capitals")
	add(strings.Contains(bare, "."), "a dot")
	add(strings.Contains(bare, " "), "a space")
	other := strings.IndexFunc(bare, func(r rune) bool {
		return !unicode.IsUpper(r) && !strings.ContainsRune("/. ", r) && !isNameCharacter(r)
	})
	if other >= 0 {
		r, _ := utf8.DecodeRuneInString(bare[other:])
		mistakes = append(mistakes, "the character "+message.Quote(string(r)))
	}
	add(startsWith(namespace, "-", "_") || startsWith(short, "-", "_"), "a part that starts with '-' or '_'")
	switch {
	case name == "":
		return "is empty"
	case mistakes == nil:
		return "does not once its variables are substituted"
	}
	return "has " + message.And(mistakes)
}

// isNameCharacter reports whether a part of a name can have r after its first character.
func isNameCharacter(r rune) bool { return format.IsNamePart("a" + string(r)) }

// withoutServer removes the "server:" that a name can have on the command line.
func withoutServer(name string) string {
	if server, rest, found := strings.Cut(name, ":"); found && !strings.ContainsAny(server, "/$ ") {
		return rest
	}
	return name
}

// correctName returns the nearest name of the form namespace/name. A part that cannot be spelt is left empty.
func correctName(name string) string {
	namespace, short, found := strings.Cut(strings.Trim(withoutServer(name), "/"), "/")
	if !found {
		namespace, short = "local", namespace
	}
	return slug(strings.ToLower(namespace)) + "/" + slug(short)
}

// slug turns "LintCheck" and "Lint Check" into "lint-check".
func slug(text string) string {
	var out []byte
	previous := ' '
	for _, r := range text {
		lower := unicode.ToLower(r)
		isKept := lower != '-' && isNameCharacter(lower)
		isSeparator := !isKept && !unicode.IsLetter(r)
		startsWord := isSeparator || unicode.IsUpper(r) && unicode.IsLower(previous)
		if startsWord && len(out) > 0 && out[len(out)-1] != '-' {
			out = append(out, '-')
		}
		if isKept {
			out = append(out, byte(lower))
		} else if unicode.IsLetter(r) || unicode.IsMark(r) {
			return "" // a letter of another script has no spelling here
		}
		previous = r
	}
	return strings.Trim(string(out), "-_")
}
