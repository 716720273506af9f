package loader

import (
	"iter"
	"slices"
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
// unless they are escaped as $${VAR}.
func (f *File) Variables() iter.Seq2[*yamltree.Node, Reference] {
	return func(yield func(*yamltree.Node, Reference) bool) {
		seen := map[*yamltree.Node]bool{} // aliases can repeat a node very many times
		var walk func(node *yamltree.Node, isNeeded bool) bool
		walk = func(node *yamltree.Node, isNeeded bool) bool {
			if seen[node.Target()] && !isNeeded {
				return true
			}
			seen[node.Target()] = true
			if !isNeeded { // a need is the aliasing key's own
				node = node.Target()
			}
			for reference := range References(node.Text) {
				_, isSet := f.Env(reference.Name)
				isEscaped := (reference.Span.Start-len(strings.TrimRight(node.Text[:reference.Span.Start], "$")))%2 == 1
				if (isSet || isNeeded || !isEscaped && f.IsVariable(reference.Name)) && !yield(node, reference) {
					return false
				}
			}
			return !slices.ContainsFunc(node.Items, func(item *yamltree.Node) bool { return !walk(item, false) }) &&
				!slices.ContainsFunc(node.Entries(), func(pair yamltree.Pair) bool { return !walk(pair.Value, false) })
		}
		for _, v := range f.Values {
			isText := v.Node.Kind == yamltree.String || v.Key == format.InputsSchema // any other collection's texts are Values too
			if isText && (v.Loads() || v.Verdict == NeedsEnv) && !walk(v.Node, v.Verdict == NeedsEnv) {
				return
			}
		}
	}
}
