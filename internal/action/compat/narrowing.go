package compat

import (
	"fmt"
	"math"
	"slices"

	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// A new inputs_schema takes what the old one took if each of its keywords follows from the old
// constraints on the same value. A keyword that cannot be shown to follow is a narrowing.

// maxSteps bounds the work, since references and alternatives can multiply.
const maxSteps = 200_000

// A schemaDiff is the state of comparing two versions of inputs_schema.
type schemaDiff struct {
	steps   int
	digests map[place]string
	done    map[string]*outcome
	// passed are the keys in done of the comparisons that found nothing, in the order in which they ended.
	passed []string
	// isExact counts a new optional property as a narrowing, as a proof needs. Without it we assume
	// that no input had a property which the old schema never named.
	isExact bool
}

func newSchemaDiff() *schemaDiff {
	return &schemaDiff{done: map[string]*outcome{}, digests: map[place]string{}}
}

type outcome struct {
	found []narrowing
	// isAssumed says that a recursive schema came back to this comparison, and took it to find nothing.
	isAssumed, isFinished bool
}

// spend counts the work on some constraints, and reports whether there may be more.
func (d *schemaDiff) spend(c constraints) bool {
	d.steps += 1 + len(c.all)
	return d.steps <= maxSteps
}

// compare returns the narrowings from the old constraints on a value to its new subschema.
func (d *schemaDiff) compare(old constraints, is subschema) []narrowing {
	if !d.spend(old) || old.types() == 0 {
		return nil
	}
	key := fmt.Sprint(old.all, old.rejected, old.decided, old.only, is, d.isExact)
	if earlier := d.done[key]; earlier != nil {
		earlier.isAssumed = earlier.isAssumed || !earlier.isFinished
		d.steps += len(earlier.found)
		return slices.Clone(earlier.found)
	}
	result := &outcome{}
	start := len(d.passed)
	d.done[key] = result
	result.found = merged(d.compareOnce(old, is))
	result.isFinished = true
	if result.found == nil {
		d.passed = append(d.passed, key)
	} else if result.isAssumed { // what passed meanwhile may rest on the false assumption
		for _, key := range d.passed[start:] {
			delete(d.done, key)
		}
		d.passed = d.passed[:start]
	}
	return slices.Clone(result.found)
}

// String identifies the subschema in a key of done.
func (s subschema) String() string { return fmt.Sprintf("%p", s.Part) }

func (d *schemaDiff) compareOnce(old constraints, is subschema) (found []narrowing) {
	whole := site{d, old, is}
	if refused, isKnown := whole.refusedChoices(); isKnown {
		return refused
	}
	for _, s := range anyValue.and(is).all {
		found = append(found, site{d, old, s}.narrowings()...)
	}
	if found == nil {
		return nil
	}
	// The old keywords may together have ruled out a type. That takes time to find, so it is asked only now.
	if possible := d.possibleTypes(old, maxSearchDepth); possible != old.types() {
		old.only = possible
		return d.compare(old, is)
	}
	if holder, hasAlternatives := old.undecided(); hasAlternatives {
		return d.byAlternative(old, holder, is, found[0])
	}
	if whole.isIntricate() {
		return doubted(found)
	}
	return found
}

// isIntricate reports whether the old schema may have refused more than a comparison of keywords shows.
func (s site) isIntricate() bool {
	hasUnknownPart := slices.ContainsFunc(s.old.all, func(was subschema) bool {
		hasBoth := was.Applied("anyOf") != nil && was.Applied("oneOf") != nil // only anyOf is then compared
		return was.Foreign != "" || hasBoth
	})
	hasConditions := s.old.has(dependencyKeywords...) || s.old.has("if", "propertyNames", "contains")
	return hasUnknownPart || hasConditions || s.mayOverlap()
}

// merged joins the narrowings that differ only in the values that they narrow.
func merged(all []narrowing) (unique []narrowing) {
	places := map[string]int{}
	for _, n := range all {
		key := fmt.Sprint(n.in, n.steps, n.lead, n.rest, n.state)
		i, isRepeat := places[key]
		if !isRepeat {
			places[key] = len(unique)
			unique = append(unique, n)
			continue
		}
		names := order.Unique(slices.Concat(unique[i].names, n.names))
		unique[i].names = names[:min(len(names), mostNames+1)]
		unique[i].isCertain = unique[i].isCertain || n.isCertain
	}
	return unique
}

func doubted(found []narrowing) []narrowing {
	for i := range found {
		found[i].isCertain = false
	}
	return found
}

// A site is a subschema of the new version, with the old constraints on the same value.
type site struct {
	*schemaDiff
	old constraints
	is  subschema
}

// narrowing returns a certain narrowing of a keyword, whose sentence has the value's name between lead and rest.
func (s site) narrowing(keyword, lead, rest string) narrowing {
	n := narrowing{
		in: s.is, keyword: keyword, steps: []any{keyword}, what: keyword, names: []string{""},
		lead: lead, rest: rest, isCertain: true,
	}
	for _, part := range append(slices.Clip(s.old.all), s.is) {
		n.unset = append(n.unset, part.value(keyword).unset...)
		for _, quoted := range []string{keyword, "enum", "const"} {
			n.hasSecret = n.hasSecret || part.value(quoted).isRedacted()
		}
	}
	return n
}

// changed returns the narrowing of a keyword that is only known to differ.
func (s site) changed(keyword string) []narrowing {
	n := s.narrowing(keyword, message.Quote(keyword)+" of ", " was added or changed")
	n.isCertain = false
	n.state = s.digest(s.is, keyword)
	return []narrowing{n}
}

// hasKept reports whether one old subschema has the same as the new one for all the keywords.
func (s site) hasKept(keywords ...string) bool {
	return slices.ContainsFunc(s.old.all, func(was subschema) bool {
		differs := func(keyword string) bool { return s.digest(was, keyword) != s.digest(s.is, keyword) }
		return !slices.ContainsFunc(keywords, differs)
	})
}

func (s site) narrowings() (found []narrowing) {
	if !s.is.IsChecked() {
		return s.notAMapping()
	}
	if found := s.typeChange(); found != nil {
		return found // what else changed with the type is part of that change
	}
	types := s.old.types()
	for _, keyword := range s.is.keywords() {
		if types&typesJudgedBy(keyword) != 0 {
			found = append(found, s.keyword(keyword)...)
		}
	}
	if types&objectType != 0 {
		found = append(found, s.properties()...)
	}
	if types&arrayType != 0 {
		found = append(found, s.items()...)
	}
	return found
}

// notAMapping judges a boolean schema, and one that has no meaning.
func (s site) notAMapping() []narrowing {
	if s.is.Node.Kind == yamltree.Bool && !s.is.isFalse() || s.hasKept("") {
		return nil
	}
	n := s.narrowing("false", "", " is no longer allowed")
	n.steps = nil
	if !s.is.isFalse() {
		n.rest = " now has a schema that cannot be read"
		n.isCertain = false
		n.state = s.digest(s.is, "")
		n.unset = s.is.version.reader.node(s.is.Node).unset
	}
	return []narrowing{n}
}

func (s site) keyword(name string) []narrowing {
	keyword := inputschema.Lookup(name)
	if keyword.IsAssertion() && name != "dependentRequired" {
		return s.assertion(name)
	}
	together := []string{name}
	switch name {
	case "anyOf", "oneOf":
		return s.alternatives(name)
	case "dependentRequired", "dependentSchemas", "dependencies":
		return s.dependencies(name)
	case "then", "else":
		return s.branch(name)
	case "not":
		if slices.ContainsFunc(s.is.inner(name), s.rulesOut) {
			return nil
		}
	case "propertyNames":
		names := s.old.inside(func(was subschema) []subschema { return was.inner(name) })
		names.only = stringType
		if s.compareAll(names, s.is.inner(name), "") == nil {
			return nil
		}
	case "contains":
		if s.containsAsMuch() {
			return nil
		}
		together = append(together, "minContains", "maxContains")
	case "unevaluatedProperties", "unevaluatedItems":
		if !s.is.evaluatesByValue() {
			return nil // compared with the properties or the items
		}
		together = []string{""}
	default: // the rest are compared with the properties or the items, or lead to other subschemas of the same value
		if !keyword.IsReference() || s.is.inner(name) != nil {
			return nil
		}
	}
	if s.hasKept(together...) {
		return nil
	}
	found := s.changed(name)
	found[0].state = each(together, func(keyword string) string { return s.digest(s.is, keyword) })
	return found
}

// containsAsMuch reports whether the items that an old contains asked for are enough for the new one, and not too many.
func (s site) containsAsMuch() bool {
	least, most := s.is.containedCounts()
	return slices.ContainsFunc(s.old.all, func(was subschema) bool {
		sought := was.inner("contains")
		oldLeast, oldMost := was.containedCounts()
		// A wider schema finds more items, which may be too many.
		isSame := s.digest(was, "contains") == s.digest(s.is, "contains")
		isFewEnough := math.IsInf(most, 1) || isSame && most >= oldMost
		fitsCounts := least <= oldLeast && isFewEnough
		return sought != nil && fitsCounts && s.compareAll(anyValue.and(sought...), s.is.inner("contains"), "") == nil
	})
}

// containedCounts returns how many items must, and may, fit contains. A count that is no number is NaN.
func (s subschema) containedCounts() (least, most float64) {
	count := func(keyword string, usual float64) float64 {
		if s.Applied(keyword) == nil {
			return usual
		}
		if given, isNumber := number(s.data(keyword)); isNumber {
			return given
		}
		return math.NaN()
	}
	return count("minContains", 1), count("maxContains", math.Inf(1))
}

// compareAll compares constraints with each of some subschemas. Step leads from the site's value to theirs.
func (d *schemaDiff) compareAll(old constraints, subschemas []subschema, step string) (found []narrowing) {
	for _, is := range subschemas {
		for _, n := range d.compare(old, is) {
			n.names = each(n.names, func(name string) string { return step + name })
			found = append(found, n)
		}
	}
	return found
}

// branch compares then or else with the old one under the same condition.
func (s site) branch(keyword string) []narrowing {
	old := s.old
	isSameCondition := false
	for _, was := range s.old.all {
		if s.digest(was, "if") == s.digest(s.is, "if") {
			old = old.and(was.inner(keyword)...)
			isSameCondition = true
		} else if keyword == "then" && s.isWithinCondition(was) {
			old = old.and(was.inner(keyword)...)
		}
	}
	found := doubted(s.compareAll(old, s.is.inner(keyword), ""))
	if found == nil || isSameCondition {
		return found
	}
	found = s.changed(keyword)
	found[0].state = s.digest(s.is, keyword) + s.digest(s.is, "if")
	return found
}

// isWithinCondition reports whether each value that meets the new if is proved to meet that of an old subschema.
func (s site) isWithinCondition(was subschema) bool {
	condition := s.is.inner("if")
	areBothThere := condition != nil && was.inner("if") != nil
	return s.isExact && areBothThere && s.compareAll(anyValue.and(condition...), was.inner("if"), "") == nil
}

var dependencyKeywords = []string{"dependentRequired", "dependentSchemas", "dependencies"}

// dependencies compares what each property asks of its object, in the spelling of any draft.
func (s site) dependencies(keyword string) []narrowing {
	entries, _ := s.is.data(keyword).(map[string]any)
	for _, name := range keysOf(entries) {
		if !s.old.has("patternProperties") && s.old.property(name).types() == 0 { // no old input had it
			continue
		}
		old := s.old
		required := append(s.old.texts("required"), name)
		for _, was := range s.old.all {
			for _, spelling := range dependencyKeywords {
				required = append(required, inputschema.Texts(dataAt(was.data(spelling), name))...)
				if schema, found := was.named(spelling)[name]; found {
					old = old.and(schema)
				}
			}
		}
		schema, isSchema := s.is.named(keyword)[name]
		if isSchema && s.compare(old, schema) != nil || unmatched(inputschema.Texts(entries[name]), required) != nil {
			return s.changed(keyword)
		}
	}
	return nil
}
