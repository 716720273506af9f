package validate

import (
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// A Mismatch is a keyword that a value does not fit. It is put into words only if it counts in the end:
// the mismatches of one alternative do not if another fits. The caller joins the words into a sentence.
type Mismatch struct {
	Span source.Span
	// Rule follows the name of the value, as in "must be at least 1". Actual follows the Rule, as in
	// ", not 0", and may be empty. Help is a sentence.
	Rule, Actual, Help string
	// Sought is the words of the schema of an item that a list lacks. It tells two such mismatches apart.
	Sought string

	value   *value
	in      *compiled
	keyword string
	// among are the mismatches of the alternatives that this one sums up. A pointer lets a Mismatch be a map key.
	among        *[]Mismatch
	alternatives string // anyOf or oneOf, where none fits
}

// Path returns the keys and indexes that lead to the value.
func (m Mismatch) Path() (path []any) {
	for v := m.value; v.parent != nil; v = v.parent {
		if v.key != nil {
			path = append(path, v.name)
		} else {
			path = append(path, v.index)
		}
	}
	slices.Reverse(path)
	return path
}

// The mismatches that no single keyword stands for.
const (
	never        = "never"         // the schema false
	noChoice     = "no choice"     // each alternative wants another type or constant
	noneRequired = "none required" // each alternative lacks a property
	notANumber   = "not a number"
	noneFits     = "none fits"
	severalFit   = "several fit"
)

// collect returns the mismatches behind the library's refusal of the frame's value. There is at least one.
func (f *frame) collect(refusal *jsonschema.ValidationError) []Mismatch {
	mismatches := f.mismatches
	failedInPlace := false
	for _, keyword := range refusedKeywords(refusal, nil) {
		switch keyword {
		case "anyOf", "oneOf":
			mismatches = append(mismatches, f.collapse(keyword)...)
			failedInPlace = true
		case "allOf", "then", "else": // their own mismatches say more
		default:
			mismatches = append(mismatches, Mismatch{value: f.value, in: f.compiled, keyword: keyword})
		}
	}
	for _, edge := range f.failedEdges {
		switch edge.keyword {
		case "anyOf", "oneOf", "not", "if", "contains": // these may fail although the value fits
		case "unevaluatedProperties", "unevaluatedItems":
			// What a failed subschema describes counts as unevaluated, which is no second mistake.
			if !failedInPlace {
				mismatches = append(mismatches, edge.mismatches...)
			}
		default:
			mismatches = append(mismatches, edge.mismatches...)
			failedInPlace = failedInPlace || edge.inPlace
		}
	}
	return mismatches
}

// refusedKeywords adds the keywords of the subschema itself that an error of the library names.
func refusedKeywords(err *jsonschema.ValidationError, keywords []string) []string {
	if _, path, found := strings.Cut(err.AbsoluteKeywordLocation, "#/"); found {
		if keyword, _, _ := strings.Cut(path, "/"); !slices.Contains(keywords, keyword) {
			keywords = append(keywords, keyword)
		}
		return keywords
	}
	for _, cause := range err.Causes {
		keywords = refusedKeywords(cause, keywords)
	}
	return keywords
}

// collapse summarises a failed anyOf or oneOf. Where only one alternative
// is meant for this kind of value, its mismatches are the ones to report.
func (f *frame) collapse(keyword string) []Mismatch {
	var failed, meant [][]Mismatch
	var ruledOut []Mismatch
	for _, edge := range f.failedEdges {
		if edge.keyword != keyword {
			continue
		}
		failed = append(failed, edge.mismatches)
		if i := slices.IndexFunc(edge.mismatches, f.rulesOut); i >= 0 {
			ruledOut = append(ruledOut, edge.mismatches[i])
		} else {
			meant = append(meant, edge.mismatches)
		}
	}
	sum := func(at *value, kind string, among []Mismatch) []Mismatch {
		return []Mismatch{{value: at, in: f.compiled, keyword: kind, among: &among}}
	}
	if len(failed) < len(f.Value(keyword).Items) {
		return sum(f.value, severalFit, nil)
	}
	if len(meant) == 0 {
		// An alternative that got as far as a property is nearer than one that wants another type.
		inside := slices.DeleteFunc(slices.Clone(ruledOut), func(m Mismatch) bool { return m.value == f.value })
		if len(inside) > 0 {
			ruledOut = inside
		}
		if !slices.ContainsFunc(ruledOut, func(m Mismatch) bool { return m.value != ruledOut[0].value }) {
			return sum(ruledOut[0].value, noChoice, ruledOut)
		}
		meant = failed
	}
	if len(meant) == 1 && !slices.ContainsFunc(ruledOut, f.offersText) {
		return meant[0]
	}
	lacksProperty := func(mismatches []Mismatch) bool {
		return len(mismatches) == 1 && mismatches[0].keyword == "required" && mismatches[0].value == f.value
	}
	if !slices.ContainsFunc(meant, func(mismatches []Mismatch) bool { return !lacksProperty(mismatches) }) {
		return sum(f.value, noneRequired, slices.Concat(meant...))
	}
	return []Mismatch{{value: f.value, in: f.compiled, keyword: noneFits, alternatives: keyword}}
}

// rulesOut reports whether a mismatch shows that its alternative is for another kind of value:
// one of another type, or with another constant in a property that tells the kinds apart.
func (f *frame) rulesOut(candidate Mismatch) bool {
	isOwn := candidate.value == f.value
	isProperty := candidate.value.parent == f.value && candidate.value.key != nil
	switch candidate.keyword {
	case "type", noChoice:
		return isOwn
	case "const":
		return isOwn || isProperty
	case "enum":
		choices, _ := candidate.in.assertions["enum"].([]any)
		return isOwn || isProperty && len(choices) == 1
	}
	return false
}

// offersText reports whether the value is a text, and a mismatch has other texts that it could be.
func (f *frame) offersText(m Mismatch) bool {
	isText := func(node *yamltree.Node) bool { return node.Kind == yamltree.String }
	isChoice := m.keyword == "enum" || m.keyword == "const"
	return isChoice && m.value == f.value && isText(f.value.node) && m.in.Value(m.keyword).Any(isText)
}
