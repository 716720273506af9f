package inputschema

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// This file finds keywords that are valid one by one, and together cannot mean what they say.

func (r *reader) checkMeaning(s *Part) {
	if !s.IsChecked() || s.onlyReference || s.hasOwnProblem {
		return
	}
	if s.types != nil && len(s.Node.Entries()) == 1 { // the most common schema, which has nothing to contradict
		return
	}
	if !r.checkLevels(s) {
		r.checkRequired(s)
	}
	isNumber := func(pair yamltree.Pair) bool { return pair.Value.IsNumber() }
	if !r.checkKeywordTypes(s) && slices.ContainsFunc(s.Node.Entries(), isNumber) {
		r.checkBounds(s)
	}
}

// checkRequired reports the required properties that the same schema forbids.
func (r *reader) checkRequired(s *Part) {
	required := s.Value("required")
	properties := s.Value("properties")
	if required == nil || properties != nil && properties.Kind != yamltree.Mapping {
		return
	}
	if properties == nil {
		properties = &yamltree.Node{}
	}
	isClosed := s.Value("additionalProperties").IsFalse() && !s.has("patternProperties")
	isForbidden := func(pair yamltree.Pair) bool { return pair.Value.IsFalse() }
	if !isClosed && !slices.ContainsFunc(properties.Entries(), isForbidden) {
		return
	}
	for _, item := range required.Items {
		if !r.isLiteral(item) || r.IsUnknown(item) {
			continue
		}
		problem := source.Problem{
			Span:    item.Span,
			Subject: item.Text,
			Cause:   "The property " + message.Quote(item.Text) + " is required, but ",
		}
		switch property, declared := r.entry(properties, item.Text); {
		case declared && property.Value.IsFalse():
			problem.Cause += "its schema is false, so no value fits"
			problem.Help = "Give the property a schema, or remove it from 'required'"
		case !declared && isClosed:
			problem.Cause += "'additionalProperties' forbids it, so no value fits"
			problem.Help = "Add it to 'properties', or remove it from 'required'"
			if meant, found := message.Closest(item.Text, r.names(properties)); found && !hasText(required, meant) {
				problem.Help = message.DidYouMean(meant)
				problem.Fixes = r.respell(item, meant)
				if !message.IsTypo(item.Text, meant) {
					problem.Fixes = source.Manual(problem.Fixes)
				}
			}
		default:
			continue
		}
		r.report(s, problem)
	}
}

func hasText(list *yamltree.Node, text string) bool {
	return slices.ContainsFunc(list.Items, func(item *yamltree.Node) bool { return item.Text == text })
}

// A family is the keywords that restrict only one type of value.
type family struct {
	typeName    string
	least, most string
	others      []string
}

var families = [...]family{
	{"number", "minimum", "maximum", []string{"exclusiveMinimum", "exclusiveMaximum", "multipleOf"}},
	{"string", "minLength", "maxLength", []string{"pattern"}},
	{"array", "minItems", "maxItems", []string{"items", "prefixItems", "contains", "uniqueItems"}},
	// additionalProperties is left out: generators write it on every type, and it does no harm there.
	{"object", "minProperties", "maxProperties", []string{
		"properties", "required", "patternProperties", "propertyNames",
	}},
}

func familyOf(keyword string) *family {
	for i := range families {
		if f := &families[i]; keyword == f.least || keyword == f.most || slices.Contains(f.others, keyword) {
			return f
		}
	}
	return nil
}

// RestrictedType returns the only type of value that a keyword restricts, or "" if it has no such type.
func RestrictedType(keyword string) string {
	if f := familyOf(keyword); f != nil {
		return f.typeName
	}
	return ""
}

func (f *family) covers(typeName string) bool {
	return typeName == f.typeName || typeName == "integer" && f.typeName == "number"
}

// checkKeywordTypes reports the first keyword of each family that is for a type which the schema does not allow.
func (r *reader) checkKeywordTypes(s *Part) (found bool) {
	if s.types == nil || s.types.Any(r.IsUnknown) {
		return false
	}
	var reported []*family
	for _, pair := range s.Node.Entries() {
		f := familyOf(pair.Key.Text)
		if f == nil || slices.Contains(reported, f) {
			continue
		}
		isOfOwnType := s.types.Kind == yamltree.String && f.covers(s.types.Text)
		if isOfOwnType || !restricts(pair) {
			continue
		}
		if declared := Texts(ToData(s.types, r.Text)); !slices.ContainsFunc(declared, f.covers) {
			r.report(s, r.keywordOfOtherType(s, pair.Key, f, declared))
			reported = append(reported, f)
		}
	}
	return reported != nil
}

// restricts is false for a keyword that would allow every value even on its own type, such as `uniqueItems: false`.
func restricts(pair yamltree.Pair) bool {
	switch key, value := pair.Key.Text, pair.Value; {
	case !value.IsScalar():
		return len(value.Items)+len(value.Pairs) > 0
	case value.Kind == yamltree.Bool:
		return value.Bool() == (key == "uniqueItems")
	default:
		return value.Text != "0" || !strings.HasPrefix(key, "min") || key == "minimum"
	}
}

func (r *reader) keywordOfOtherType(s *Part, key *yamltree.Node, f *family, declared []string) source.Problem {
	problem := source.Problem{
		Span: key.Span, Subject: key.Text,
		Cause: "The keyword " + message.Quote(key.Text) + " applies only to " + f.typeName +
			"s, so it has no effect on the type " + message.Or(declared),
		Help: "Change the type to " + f.typeName + ", or remove the keyword",
	}
	own := slices.IndexFunc(families[:], func(other family) bool { return other.covers(declared[0]) })
	meant := ""
	switch {
	case own >= 0 && key.Text == f.least:
		meant = families[own].least
	case own >= 0 && key.Text == f.most:
		meant = families[own].most
	case declared[0] == "array":
		problem.Help = "Move it under 'items' if it is for each item, or change the type to " + f.typeName
	}
	if meant != "" && !s.has(meant) && !s.Draft.refuses(Lookup(meant), ToData(s.Value(key.Text), r.Text)) {
		// Either the keyword or the type is wrong, and only the author knows which.
		problem.Help = "Use " + message.Quote(meant) + ", or change the type to " + f.typeName
		problem.Fixes = source.Manual(r.respell(key, meant))
	}
	return problem
}

// checkBounds reports an upper bound that leaves no room above the lower one.
func (r *reader) checkBounds(s *Part) {
	for _, bounds := range [...][2]string{
		{"minimum", "maximum"}, {"exclusiveMinimum", "maximum"},
		{"minimum", "exclusiveMaximum"}, {"exclusiveMinimum", "exclusiveMaximum"},
		{"minLength", "maxLength"}, {"minItems", "maxItems"},
		{"minProperties", "maxProperties"}, {"minContains", "maxContains"},
	} {
		least := s.Value(bounds[0])
		if !isPlainNumber(least) {
			continue
		}
		most := s.Value(bounds[1])
		isExclusive := strings.HasPrefix(bounds[0], "exclusive") || strings.HasPrefix(bounds[1], "exclusive")
		if isPlainNumber(most) && (least.Float() > most.Float() || isExclusive && least.Float() == most.Float()) {
			r.report(s, source.Problem{
				Span:    most.Span,
				Subject: bounds[1],
				Cause: "No value fits between " + message.Quote(bounds[0]) + " " + message.Brief(least.Text) +
					" and " + message.Quote(bounds[1]) + " " + message.Brief(most.Text),
				Help:    "Swap the bounds, or correct one of them",
				Related: []source.Related{{Span: least.Span, Message: "the lower bound"}},
			})
			return
		}
	}
}

// isPlainNumber is false for a number such as 010, which may not be what its author meant.
func isPlainNumber(node *yamltree.Node) bool {
	if node == nil || !node.IsNumber() {
		return false
	}
	decimal, err := strconv.ParseFloat(strings.ReplaceAll(node.Text, "_", ""), 64)
	return err == nil && decimal == node.Float()
}
