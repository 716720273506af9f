package loader

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/source"
)

// Reference is a ${VAR} in a text.
type Reference struct {
	Span source.Span
	Name string
}

// References yields each ${VAR} in text. The loader knows no escape and no default.
func References(text string) iter.Seq[Reference] {
	return func(yield func(Reference) bool) {
		for at := 0; ; {
			next := strings.Index(text[at:], "${")
			if next < 0 {
				return
			}
			start := at + next
			at = start + 2
			name := text[at : at+python.NameLength(text[at:])]
			at += len(name)
			if name != "" && strings.HasPrefix(text[at:], "}") {
				if !yield(Reference{source.Span{Start: start, End: at + 1}, name}) {
					return
				}
			}
		}
	}
}

// IsVariableName reports whether name can be written as ${name}.
func IsVariableName(name string) bool { return name != "" && python.NameLength(name) == len(name) }

// Env returns the value that ${name} is given, if any.
func (f *File) Env(name string) (string, bool) {
	value, ok := f.options.Env[name]
	return value, ok
}

// HasEnv reports whether any variable is set.
func (f *File) HasEnv() bool { return len(f.options.Env) > 0 }

// EnvNames returns the names of the variables that are set, in order.
func (f *File) EnvNames() []string { return slices.Sorted(maps.Keys(f.options.Env)) }

// Expand returns text with each ${VAR} that is set substituted, except for the secret ones.
func (f *File) Expand(text string) string { return environment(f.publicEnv).expand(text) }

// ExpandAll is Expand for the secret variables too, so its result is not for output.
func (f *File) ExpandAll(text string) string { return environment(f.Env).expand(text) }

// ReplaceReferences returns text with a stand-in for each ${VAR}.
func ReplaceReferences(text, standIn string) string {
	replaced, _ := substitute(text, func(string) (string, bool) { return standIn, true })
	return replaced
}

// environment looks a variable up.
type environment func(name string) (value string, isSet bool)

func (env environment) expand(text string) string {
	expanded, _ := substitute(text, env)
	return expanded
}

// substitute replaces each ${VAR} that env sets, and says where.
func substitute(text string, env environment) (string, []replacement) {
	var out strings.Builder
	var replacements []replacement
	done := 0
	for reference := range References(text) {
		if value, ok := env(reference.Name); ok {
			out.WriteString(text[done:reference.Span.Start])
			substituted := source.Span{Start: out.Len(), End: out.Len() + len(value)}
			replacements = append(replacements, replacement{reference.Span, substituted})
			out.WriteString(value)
			done = reference.Span.End
		}
	}
	if replacements == nil {
		return text, nil
	}
	return out.String() + text[done:], replacements
}

// Unset yields each ${VAR} written in the value that the environment does not set.
// The spans are in the node's text.
func (f *File) Unset(v *Value) iter.Seq[Reference] {
	return func(yield func(Reference) bool) {
		for reference := range References(v.Node.Text) {
			if _, set := f.Env(reference.Name); !set && !yield(reference) {
				return
			}
		}
	}
}

// loadsInSomeEnvironment reports whether values exist for the unset variables with which v loads.
func (f *File) loadsInSomeEnvironment(v *Value) bool {
	env := map[string]string{}
	var unset []string
	for reference := range References(v.Node.Text) {
		value, isSet := f.Env(reference.Name)
		if _, seen := env[reference.Name]; !seen && !isSet {
			unset = append(unset, reference.Name)
		}
		env[reference.Name] = value
	}
	if unset == nil {
		return false
	}
	loads := func() bool {
		trial := Value{Key: v.Key, Role: v.Role}
		text, _ := substitute(v.Node.Text, func(name string) (string, bool) { return env[name], true })
		trial.judgeText(text, true)
		return trial.Loads()
	}
	// All variables get one filler, and then one of the first few gets each guess in turn.
	const singledOut = 3
	guesses := guessesFor(v)
	for _, filler := range []string{"", "a", "1"} {
		for _, name := range unset {
			env[name] = filler
		}
		for _, name := range unset[:min(len(unset), singledOut)] {
			for guess := range guesses {
				env[name] = guess
				if loads() {
					return true
				}
			}
			env[name] = filler
		}
	}
	return false
}

// guessesFor yields what a variable could hold to complete v: for a choice, each part of each word.
func guessesFor(v *Value) iter.Seq[string] {
	var words []string
	switch v.Key.Type {
	case format.Enum:
		words = v.Key.Values()
	case format.Boolean:
		words = []string{"true", "false", "yes", "no", "on", "off"}
	default:
		return slices.Values([]string{"a", "a/a", "1", ""})
	}
	// Each word costs many guesses, so keep only those that start with the text before the first variable.
	written, _, _ := strings.Cut(strings.ToLower(python.Strip(v.Node.Text)), "${")
	words = slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, written) })
	return func(yield func(string) bool) {
		if !yield("") {
			return
		}
		for _, word := range words {
			for start := range len(word) {
				for end := len(word); end > start; end-- {
					if !yield(word[start:end]) {
						return
					}
				}
			}
		}
	}
}
