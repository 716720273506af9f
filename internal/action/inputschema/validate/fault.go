package validate

import (
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// A fault is a keyword that a value does not fit. It is worded only if it counts in
// the end: the faults of one alternative do not if another fits.
type fault struct {
	value   *value
	in      *compiled
	keyword string
	// among are the faults of the alternatives that this one sums up.
	among        *[]fault
	alternatives string // anyOf or oneOf, where none fits
}

// The faults that no single keyword stands for.
const (
	never        = "never"         // the schema false
	noChoice     = "no choice"     // each alternative wants another type or constant
	noneRequired = "none required" // each alternative lacks a property
	notANumber   = "not a number"
	noneFits     = "none fits"
	severalFit   = "several fit"
)

// collect returns the faults behind the library's refusal of the frame's value. There is at least one.
func (f *frame) collect(refusal *jsonschema.ValidationError) []fault {
	faults := f.faults
	failedInPlace := false
	for _, keyword := range refusedKeywords(refusal, nil) {
		switch keyword {
		case "anyOf", "oneOf":
			faults, failedInPlace = append(faults, f.collapse(keyword)...), true
		case "allOf", "then", "else": // their failures say more
		default:
			faults = append(faults, fault{value: f.value, in: f.compiled, keyword: keyword})
		}
	}
	for _, failure := range f.failures {
		switch failure.keyword {
		case "anyOf", "oneOf", "not", "if", "contains": // these may fail without fault
		case "unevaluatedProperties", "unevaluatedItems":
			// What a failed subschema describes counts as unevaluated, which is no second mistake.
			if !failedInPlace {
				faults = append(faults, failure.faults...)
			}
		default:
			faults, failedInPlace = append(faults, failure.faults...), failedInPlace || failure.inPlace
		}
	}
	return faults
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
// is meant for this kind of value, its faults are the ones to report.
func (f *frame) collapse(keyword string) []fault {
	var failed, meant [][]fault
	var mismatches []fault
	for _, failure := range f.failures {
		if failure.keyword != keyword {
			continue
		}
		failed = append(failed, failure.faults)
		if i := slices.IndexFunc(failure.faults, f.rulesOut); i >= 0 {
			mismatches = append(mismatches, failure.faults[i])
		} else {
			meant = append(meant, failure.faults)
		}
	}
	sum := func(at *value, kind string, among []fault) []fault {
		return []fault{{value: at, in: f.compiled, keyword: kind, among: &among}}
	}
	if alternatives, _ := f.Node.Entry(keyword); len(failed) < len(alternatives.Value.Items) {
		return sum(f.value, severalFit, nil)
	}
	if len(meant) == 0 {
		// An alternative that got as far as a property is nearer than one that wants another type.
		inside := slices.DeleteFunc(slices.Clone(mismatches), func(m fault) bool { return m.value == f.value })
		if len(inside) > 0 {
			mismatches = inside
		}
		if !slices.ContainsFunc(mismatches, func(m fault) bool { return m.value != mismatches[0].value }) {
			return sum(mismatches[0].value, noChoice, mismatches)
		}
		meant = failed
	}
	if len(meant) == 1 {
		return meant[0]
	}
	lacksProperty := func(faults []fault) bool {
		return len(faults) == 1 && faults[0].keyword == "required" && faults[0].value == f.value
	}
	if !slices.ContainsFunc(meant, func(faults []fault) bool { return !lacksProperty(faults) }) {
		return sum(f.value, noneRequired, slices.Concat(meant...))
	}
	return []fault{{value: f.value, in: f.compiled, keyword: noneFits, alternatives: keyword}}
}

// rulesOut reports whether a fault shows that its alternative is for another kind of value:
// one of another type, or with another constant in a property that tells the kinds apart.
func (f *frame) rulesOut(candidate fault) bool {
	isOwn, isProperty := candidate.value == f.value, candidate.value.parent == f.value && candidate.value.key != nil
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
