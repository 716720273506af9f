package loader

import (
	"iter"
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// IsVariable reports whether a ${name} with no value is meant for the environment and not for an
// argument: it is in capitals, and no argument differs from it only in case.
func (f *File) IsVariable(name string) bool {
	if !IsCapitals(name) {
		return false
	}
	if f.inCapitals == nil {
		f.inCapitals = make(map[string]bool, len(f.Arguments))
		for _, argument := range f.Arguments {
			if field := argument.Loaded(format.ArgumentName); field != nil {
				f.inCapitals[strings.ToUpper(field.Text)] = true
			}
		}
	}
	return !f.inCapitals[name]
}

// IsCapitals reports whether name has letters, and all of them are capitals.
func IsCapitals(name string) bool {
	return !strings.ContainsFunc(name, unicode.IsLower) && strings.ContainsFunc(name, unicode.IsUpper)
}

// Variables yields each ${VAR} that is meant for the environment, with the node that it is written in:
// those that are set, those that a value needs in order to load, and those that IsVariable takes,
// unless they are escaped as $${VAR}. In a default, one that spells an argument's name in capitals counts too.
func (f *File) Variables() iter.Seq2[*yamltree.Node, Reference] {
	return func(yield func(*yamltree.Node, Reference) bool) {
		seen := map[*yamltree.Node]bool{} // aliases can repeat a node very many times
		// stopsAt yields the variables of one node, and reports whether the caller wants no more.
		stopsAt := func(node *yamltree.Node, in *Value) bool {
			isNeeded := in.Verdict == NeedsEnv
			if seen[node.Target()] && !isNeeded {
				return false
			}
			seen[node.Target()] = true
			if !isNeeded { // a need is reported at the alias, since only that key has it
				node = node.Target()
			}
			for reference := range References(node.Text) {
				if (isNeeded || f.isForEnv(node.Text, reference, in.Key)) && !yield(node, reference) {
					return true
				}
			}
			return false
		}
		for _, v := range f.Values {
			// The texts in any other collection are Values of their own.
			holdsText := v.Node.Kind == yamltree.String || v.Key == format.InputsSchema
			if !holdsText || !v.Loads() && v.Verdict != NeedsEnv {
				continue
			}
			if v.Node.Any(func(node *yamltree.Node) bool { return stopsAt(node, v) }) {
				return
			}
		}
	}
}

// isForEnv reports whether a reference in a key's text is set, or looks like a variable and is not escaped.
func (f *File) isForEnv(text string, reference Reference, key *format.Key) bool {
	_, isSet := f.Env(reference.Name)
	before := text[:reference.Span.Start]
	dollars := len(before) - len(strings.TrimRight(before, "$"))
	// It is usual to give the argument region the default ${REGION}.
	isDefaultFromEnv := key == format.Default && IsCapitals(reference.Name) && f.Argument(reference.Name) == nil
	return isSet || dollars%2 == 0 && (f.IsVariable(reference.Name) || isDefaultFromEnv)
}
