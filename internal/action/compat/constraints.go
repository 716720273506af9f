package compat

import (
	"math"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/inputschema"
)

// constraints are what is known of a value that a schema took.
type constraints struct {
	// all are the subschemas that the value fits, and rejected some that it does not fit.
	all, rejected []subschema
	// decided are those of all whose alternative has been chosen, and is in all too.
	decided []subschema
	// only limits the value's types, where they are considered one at a time.
	only typeSet
}

var anyValue = constraints{only: allTypes}

// and adds subschemas, with those that their references and allOf bring in.
func (c constraints) and(subschemas ...subschema) constraints {
	c.all = slices.Clip(c.all)
	c.rejected = slices.Clip(c.rejected)
	seen := setOf(c.all)
	for waiting := slices.Clone(subschemas); len(waiting) > 0; waiting = waiting[1:] {
		s := waiting[0]
		if seen[s] {
			continue
		}
		seen[s] = true
		c.all = append(c.all, s)
		c.rejected = append(c.rejected, s.inner("not")...)
		for _, e := range s.Edges {
			if e.Keyword.IsReference() || e.Keyword.Name == "allOf" {
				waiting = append(waiting, subschema{e.To, s.version})
			}
		}
	}
	return c
}

// undecided returns the first subschema with alternatives of which none has been chosen.
func (c constraints) undecided() (subschema, bool) {
	for _, s := range c.all {
		if _, alternatives := s.alternatives(); alternatives != nil && !slices.Contains(c.decided, s) {
			return s, true
		}
	}
	return subschema{}, false
}

// choose returns the constraints of a value that fits one of a subschema's alternatives.
func (c constraints) choose(s subschema, index int) constraints {
	keyword, alternatives := s.alternatives()
	c.decided = append(slices.Clip(c.decided), s)
	if keyword == "oneOf" {
		c.rejected = slices.Concat(c.rejected, alternatives[:index], alternatives[index+1:])
	}
	return c.and(alternatives[index])
}

// inside returns the constraints of a property or an item.
func (c constraints) inside(child func(subschema) []subschema) constraints {
	return anyValue.and(slices.Concat(each(c.all, child)...)...)
}

func (c constraints) property(name string) constraints {
	return c.inside(func(s subschema) []subschema {
		if found, unknown := s.naming(name); found == nil && unknown != nil { // an old input may have had it
			return unknown
		}
		return s.property(name)
	})
}

func (c constraints) item(index int) constraints {
	return c.inside(func(s subschema) []subschema { return s.item(index) })
}

func (c constraints) has(keywords ...string) bool {
	return slices.ContainsFunc(c.all, func(s subschema) bool {
		return slices.ContainsFunc(keywords, func(keyword string) bool { return s.Applied(keyword) != nil })
	})
}

// values returns what each subschema has for a keyword.
func (c constraints) values(keyword string) (values []any) {
	for _, s := range c.all {
		if s.Applied(keyword) != nil {
			values = append(values, s.data(keyword))
		}
	}
	return values
}

// texts returns the texts that a keyword such as required has in all the subschemas.
func (c constraints) texts(keyword string) []string {
	return slices.Concat(each(c.values(keyword), inputschema.Texts)...)
}

// A typeSet is a set of the types of JSON. The type "number" is both integerType and fractionType.
type typeSet uint8

const (
	stringType typeSet = 1 << iota
	integerType
	fractionType
	booleanType
	arrayType
	objectType
	nullType

	numberTypes = integerType | fractionType
	allTypes    = nullType<<1 - 1
)

var typesByName = map[string]typeSet{
	"string": stringType, "integer": integerType, "number": numberTypes, "boolean": booleanType,
	"array": arrayType, "object": objectType, "null": nullType,
}

// typesNamed reads the value of the keyword type. A name that is no type, such as a variable, may stand for any.
func typesNamed(data any, ifUnknown typeSet) (types typeSet) {
	for _, name := range inputschema.Texts(data) {
		if named, isType := typesByName[name]; isType {
			types |= named
		} else {
			types |= ifUnknown
		}
	}
	return types
}

// types returns the types that the value may have.
func (c constraints) types() typeSet {
	if slices.ContainsFunc(c.all, subschema.isFalse) {
		return 0
	}
	types := c.only
	for _, declared := range c.values("type") {
		types &= typesNamed(declared, allTypes)
	}
	for _, step := range c.values("multipleOf") {
		if isMultiple(step, int64(1)) {
			types &^= fractionType
		}
	}
	return types
}

// reach returns how far values may go on the side of a bound, as if it were an upper one: a minimum of 5 gives -5.
func (c constraints) reach(bound string) float64 {
	reach := math.Inf(1)
	isWhole := !isOnNumbers(bound) || c.types()&fractionType == 0
	for _, s := range c.all {
		reach = min(reach, s.reach(bound, isWhole), s.capacity(bound))
		if isOnNumbers(bound) {
			reach = min(reach, s.reach(exclusiveOf(bound), isWhole))
		}
	}
	switch bound {
	case "minProperties":
		return min(reach, -float64(len(setOf(c.texts("required")))))
	case "minLength", "minItems":
		return min(reach, 0)
	}
	return reach
}

// capacity is reach for what other keywords imply: how many items contains asks for, and how many items or
// properties fit in a subschema that forbids those that it does not list.
func (s subschema) capacity(bound string) float64 {
	switch bound {
	case "minItems":
		if least, _ := s.containedCounts(); s.inner("contains") != nil && least > 0 {
			return -least
		}
	case "maxItems":
		if first, rest := s.tuple(); rest != nil && rest[0].isFalse() {
			return float64(len(first))
		}
	case "maxProperties":
		rest := s.inner("additionalProperties")
		if rest != nil && rest[0].isFalse() && s.Applied("patternProperties") == nil {
			return float64(len(s.named("properties")))
		}
	}
	return math.Inf(1)
}

func (s subschema) reach(keyword string, isWhole bool) float64 {
	bound, isNumber := number(s.data(keyword))
	if !isNumber || math.IsNaN(bound) {
		return math.Inf(1)
	}
	plain := inputschema.PlainBound(keyword)
	if strings.HasPrefix(plain, "min") {
		bound = -bound
	}
	hasDraft4Flag := isOnNumbers(keyword) && s.data(exclusiveOf(plain)) == true
	if keyword != plain || hasDraft4Flag {
		bound = math.Nextafter(bound, math.Inf(-1))
	}
	if isWhole {
		return math.Floor(bound)
	}
	return bound
}

func isOnNumbers(bound string) bool   { return strings.HasSuffix(bound, "imum") }
func exclusiveOf(bound string) string { return "exclusiveM" + bound[len("m"):] }

// possibleTypes returns the types but those of which it can be shown that no value meets the constraints.
// It looks depth levels into them.
func (d *schemaDiff) possibleTypes(c constraints, depth int) (types typeSet) {
	if !d.spend(c) || depth < 0 {
		return c.types()
	}
	if choices, isListed := c.choices(); isListed {
		for _, choice := range choices {
			types |= typeOf(choice.node)
		}
		return types
	}
	types = c.types()
	if c.reach("minimum")+c.reach("maximum") < 0 {
		types &^= numberTypes
	}
	isImpossible := func(name string) bool { return d.possibleTypes(c.property(name), depth-1) == 0 }
	if types&objectType != 0 && slices.ContainsFunc(c.texts("required"), isImpossible) {
		types &^= objectType
	}
	leastItems := -c.reach("minItems")
	for i := 0; types&arrayType != 0 && float64(i) < min(leastItems, maxSearchDepth); i++ {
		if leastItems > c.reach("maxItems") || d.possibleTypes(c.item(i), depth-1) == 0 {
			types &^= arrayType
		}
	}
	s, hasAlternatives := c.undecided()
	if !hasAlternatives {
		return types
	}
	_, alternatives := s.alternatives()
	var ofAlternatives typeSet
	for i := 0; i < len(alternatives) && types&^ofAlternatives != 0; i++ {
		ofAlternatives |= d.possibleTypes(c.choose(s, i), depth-1)
	}
	return types & ofAlternatives
}

// maxSearchDepth is how many levels or leading items are searched for what tells two alternatives apart.
const maxSearchDepth = 3
