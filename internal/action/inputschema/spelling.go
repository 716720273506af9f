package inputschema

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// A misspelling is a key that is near a keyword.
type misspelling struct {
	in    *Part
	key   *yamltree.Node
	meant string
}

// meaning is a keyword that a mapping has only as a typo.
type meaning struct {
	mapping *yamltree.Node
	keyword string
}

func (r *reader) checkSpelling(s *Part, pair yamltree.Pair) {
	keyword := nearKeyword(pair, s.Draft)
	if keyword == nil {
		return
	}
	r.misspellings = append(r.misspellings, misspelling{s, pair.Key, keyword.Name})
	put(&r.meant, meaning{s.Node.Target(), keyword.Name}, true)
	if keyword.takes == anAnchor || keyword.Holds != Data {
		s.resource.hasUnknownAnchor = true
	}
}

// reportMisspellings runs after references are resolved, since a key that one passes through does its job.
func (r *reader) reportMisspellings() {
	var renamed map[meaning]bool
	for _, m := range r.misspellings {
		if r.pointedAt[m.key] {
			continue
		}
		problem := source.Problem{
			Span: m.key.Span, Subject: m.key.Text,
			Cause: "The key " + message.Quote(m.key.Text) + " is not a JSON Schema keyword, so it has no effect",
			Help:  message.DidYouMean(m.meant),
		}
		goal := meaning{m.in.Node.Target(), m.meant}
		if _, taken := r.entry(m.in.Node, m.meant); !taken && !renamed[goal] {
			problem.Fixes = r.respell(m.key, m.meant)
			put(&renamed, goal, true)
		}
		r.report(m.in, problem)
	}
}

// nearKeyword returns the keyword that an unknown key is a typo of. JSON Schema allows
// any key as an annotation, so this is stricter than the search for a misspelt key of the action.
func nearKeyword(pair yamltree.Pair, draft Draft) *Keyword {
	const longest = 32
	key := pair.Key.Text
	if key == "" || len(key) > longest || strings.ContainsAny(key[:1], "xX_@") {
		return nil
	}
	word := message.Fold(key)
	switch word {
	case "minvalue":
		return Lookup("minimum")
	case "maxvalue":
		return Lookup("maximum")
	case "validationpattern":
		return Lookup("pattern")
	case "id", "example", "comment", "comments", "schema", "anchor", "vocabulary", "definition",
		"cost", "note", "times", "container", "containers", "deprecates", "descriptor":
		return nil // ordinary words
	case "property":
		if pair.Value.Kind == yamltree.Mapping {
			word = "properties"
		}
	}
	var candidates []string
	for i := range keywords {
		if keyword := &keywords[i]; keyword.isReadIn(draft) && couldBeTypo(word, keyword, pair.Value) {
			candidates = append(candidates, keyword.Name)
		}
	}
	name, _ := message.Closest(word, candidates)
	return Lookup(name)
}

// couldBeTypo rules out the words that are merely near a keyword, such as `when` or `requiredIf`.
func couldBeTypo(word string, keyword *Keyword, value *yamltree.Node) bool {
	if hasSameLetters(word, keyword.Name) {
		return true
	}
	word = strings.TrimPrefix(word, "$")
	name := strings.TrimPrefix(keyword.Name, "$")
	switch {
	case min(len(word), len(name)) < len("ref"):
		return false
	case word[0] != name[0] && !strings.EqualFold(word, name[1:]):
		return false
	case len(word) > len(name)+1 && strings.EqualFold(word[:len(name)], name):
		return false
	}
	return couldTake(keyword, value)
}

func hasSameLetters(word, name string) bool {
	sorted := func(text string) []byte { return slices.Sorted(slices.Values([]byte(strings.ToLower(text)))) }
	return len(word) == len(name) && strings.Contains(word, name[:1]) && slices.Equal(sorted(word), sorted(name))
}

// couldTake reports whether a value is of the kind that a keyword takes.
func couldTake(keyword *Keyword, value *yamltree.Node) bool {
	switch keyword.takes {
	case subschemas:
		if keyword.Holds == SchemaList {
			return value.Kind == yamltree.Sequence
		}
		return value.Kind == yamltree.Mapping || value.Kind == yamltree.Bool && keyword.Holds == Subschema
	case aTypeName:
		if value.IsList() && len(value.Items) > 0 {
			value = value.Items[0]
		}
		_, namesType := closestType(value.Text)
		return namesType
	case aReference:
		hasFragment := strings.Contains(value.Text, "#/") || strings.HasPrefix(value.Text, "#")
		return value.Kind == yamltree.String && hasFragment
	case aText, aPattern, anIdentifier, anAnchor:
		return value.Kind == yamltree.String
	case aFlag:
		return value.Kind == yamltree.Bool
	case aNumber, aPositiveNumber, aCount:
		return value.IsNumber()
	case aList, aNameList:
		return value.IsList()
	case aNameListMap, aFlagMap:
		return value.Kind == yamltree.Mapping
	}
	return true
}
