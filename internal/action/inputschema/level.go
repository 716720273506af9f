package inputschema

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// checkLevels reports properties that are not under `properties`, and keywords that are.
func (r *reader) checkLevels(s *Part) (found bool) {
	if properties := s.Value("properties"); properties != nil {
		for _, pair := range properties.Entries() {
			if isMisplacedClosing(properties, pair) {
				r.report(s, r.misplacedClosing(s, properties, pair))
			}
		}
	}
	if s.types != nil && s.types.Text != "object" {
		return false
	}
	var strays []yamltree.Pair
	hasProperties := s.has("properties")
	for _, pair := range s.Node.Entries() {
		isUnexplained := Lookup(pair.Key.Text) == nil && !r.pointedAt[pair.Key] && !isAnnotation(pair.Key.Text)
		if isUnexplained && looksLikeSchema(pair.Value, hasProperties) {
			strays = append(strays, pair)
		}
	}
	if strays == nil {
		return false
	}
	key := strays[0].Key
	problem := source.Problem{
		Span: key.Span, Subject: key.Text,
		Cause: "The key " + message.Quote(key.Text) +
			" looks like a property, but it is not under 'properties', so it has no effect",
		Help: "Move it under 'properties'",
	}
	if len(strays) > 1 {
		problem.Help = "Move it and the " + message.Count(len(strays)-1, "other") + " under 'properties'"
	}
	if !hasProperties {
		problem.Fixes = r.fix("Move under 'properties'", func(e *yamledit.Editor) []source.Edit {
			return e.Nest(s.Node, strays, "properties")
		})
	}
	r.report(s, problem)
	return true
}

// isAnnotation recognises the keys that other tools add to a schema, whose values can look like one.
func isAnnotation(key string) bool {
	if key == "" || strings.Contains(key, ":") {
		return true
	}
	hasPrefix := strings.ContainsAny(key[:1], "_@$") || strings.HasPrefix(strings.ToLower(key), "x-")
	return hasPrefix || slices.Contains(annotations, message.Fold(key))
}

var annotations = []string{
	"example", "errormessage", "errormessages", "messages", "externaldocs", "ui", "uischema", "widget",
}

// looksLikeSchema asks for more evidence where the author has shown that they know about `properties`.
func looksLikeSchema(value *yamltree.Node, hasProperties bool) bool {
	if value.Kind != yamltree.Mapping {
		return !hasProperties && value.Kind == yamltree.String && isTypeName(value.Text)
	}
	if declared, found := value.Entry("type"); found && !declared.Value.IsList() {
		_, isNearType := closestType(declared.Value.Text)
		return isTypeName(declared.Value.Text) || isNearType && !hasProperties
	}
	restricts := false
	for _, pair := range value.Entries() {
		keyword := Lookup(pair.Key.Text)
		if keyword == nil {
			return false
		}
		restricts = restricts || !keyword.OnlyDescribes() && couldTake(keyword, pair.Value)
	}
	return restricts
}

// isMisplacedClosing finds `additionalProperties: false` under `properties`. The metaschema refuses
// other misplaced keywords, but takes this one for a property with a boolean schema.
func isMisplacedClosing(properties *yamltree.Node, pair yamltree.Pair) bool {
	isClosing := pair.Key.Text == "additionalProperties" || pair.Key.Text == "unevaluatedProperties"
	if !isClosing || pair.Value.Kind != yamltree.Bool {
		return false
	}
	// A schema that describes schemas has other keywords as properties too.
	return !slices.ContainsFunc(properties.Entries(), func(other yamltree.Pair) bool {
		return other.Key != pair.Key && other.Value.Kind == yamltree.Bool && Lookup(other.Key.Text) != nil
	})
}

func (r *reader) misplacedClosing(s *Part, properties *yamltree.Node, pair yamltree.Pair) source.Problem {
	problem := source.Problem{
		Span: pair.Key.Span, Subject: pair.Key.Text,
		Cause: "The keyword " + message.Quote(pair.Key.Text) +
			" is under 'properties', so it is read as the name of a property",
		Help: "Move it out of 'properties', to the same level",
	}
	if !s.has(pair.Key.Text) {
		problem.Fixes = r.fix("Move out of 'properties'", func(e *yamledit.Editor) []source.Edit {
			return e.MoveOut(s.Node, properties, pair)
		})
	}
	return problem
}
