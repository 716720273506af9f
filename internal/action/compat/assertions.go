package compat

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
)

// This file compares the keywords of inputs_schema that hold no subschema.

func (s site) typeChange() []narrowing {
	declared := s.is.data("type")
	lost := s.meantTypes() &^ typesNamed(declared, 0)
	if s.is.Applied("type") == nil || lost == 0 || s.hasKept("type") {
		return nil
	}
	was := "any"
	if old := s.old.values("type"); old != nil {
		was = message.Or(inputschema.Texts(old[len(old)-1]))
	}
	is := message.Or(inputschema.Texts(declared))
	n := s.narrowing("type", "The type of ", " changed from "+message.Brief(was)+" to "+message.Brief(is))
	n.state = lost
	return []narrowing{n}
}

// meantTypes leaves out what the old schema took only through a name that is no type, such as str.
func (s site) meantTypes() typeSet {
	types := s.old.types()
	for _, declared := range s.old.values("type") {
		if !strings.Contains(fmt.Sprint(declared), "${") {
			types &= typesMeantBy(declared)
		}
	}
	return types
}

// typesMeantBy is typesNamed, but takes a name such as str for the type that it stands for.
func typesMeantBy(declared any) (types typeSet) {
	for _, name := range inputschema.Texts(declared) {
		meant, isKnown := inputschema.MeantType(name)
		// A name such as strings or ObjectId says more than the type that it starts with.
		suffix, startsWithType := strings.CutPrefix(strings.ToLower(name), meant)
		saysMore := strings.HasSuffix(name, "s") || startsWithType && len(suffix) > 1
		if isKnown && !saysMore {
			name = meant
		}
		types |= typesByName[name]
	}
	return types
}

// wasQuoted reports whether a keyword had the same number as text, as '10' is, and 1e3 to YAML.
func (s site) wasQuoted(keyword string, limit float64) bool {
	return slices.ContainsFunc(s.old.values(keyword), func(old any) bool {
		text, _ := old.(string)
		meant, err := strconv.ParseFloat(text, 64)
		return err == nil && meant == limit
	})
}

// typesJudgedBy returns the types of value that a keyword can refuse.
func typesJudgedBy(keyword string) typeSet {
	switch lower := strings.ToLower(keyword); {
	case isOnNumbers(keyword) || keyword == "multipleOf":
		return numberTypes
	case strings.HasSuffix(lower, "length") || keyword == "pattern":
		return stringType
	case strings.HasSuffix(lower, "items") || strings.HasSuffix(lower, "contains"):
		return arrayType
	case strings.Contains(lower, "propert") || strings.HasPrefix(lower, "depend") || keyword == "required":
		return objectType
	}
	return allTypes
}

// overlapping has, for a keyword, the others whose old values may have ruled out all that it now refuses.
var overlapping = map[string][]string{
	"minimum": {"multipleOf"}, "maximum": {"multipleOf"},
	"multipleOf": {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"},
	"minLength":  {"pattern"}, "maxLength": {"pattern"},
	"pattern":  {"minLength", "maxLength"},
	"enum":     {"pattern", "maxLength", "multipleOf", "maxItems", "additionalProperties", "maxProperties"},
	"maxItems": {"prefixItems", "additionalItems", "unevaluatedItems", "uniqueItems"},
	"required": {"minProperties"}, "maxProperties": {"additionalProperties", "unevaluatedProperties"},
	"uniqueItems": {"prefixItems", "additionalItems", "unevaluatedItems"},
}

func (s site) assertion(keyword string) (found []narrowing) {
	family := inputschema.PlainBound(keyword)
	switch keyword {
	case "type", "minContains", "maxContains": // compared elsewhere
	case "enum", "const":
		found = s.newChoices(keyword)
		family = "enum"
	case "required":
		found = s.newRequirements()
	case "pattern":
		found = s.patternChange()
	case "uniqueItems":
		couldRepeat := !slices.Contains(s.old.values(keyword), any(true)) && s.old.reach("maxItems") > 1
		if couldRepeat && s.is.data(keyword) == true {
			found = []narrowing{s.narrowing(keyword, "", " no longer allows repeated items")}
		}
	default:
		if !s.meetsNumber(keyword) {
			found = s.numberChange(keyword)
		}
	}
	if s.old.has(overlapping[family]...) {
		return doubted(found)
	}
	return found
}

func (s site) newRequirements() (found []narrowing) {
	required := inputschema.Texts(s.is.data("required"))
	for _, i := range unmatched(required, s.old.texts("required")) {
		n := s.narrowing("required", "The property "+message.Quote(required[i])+" of ", " is now required")
		n.what = required[i]
		n.steps = append(n.steps, i)
		n.effect = ", so an input that leaves it out is refused"
		found = append(found, n)
	}
	return found
}

// meetsNumber reports whether a bound or a multipleOf follows from the old constraints.
func (s site) meetsNumber(keyword string) bool {
	data := s.is.data(keyword)
	limit, isNumber := number(data)
	if !isNumber { // draft 4's flag is judged with its bound
		_, isFlag := data.(bool)
		return isFlag || s.hasKept(keyword)
	}
	if s.wasQuoted(keyword, limit) {
		return true
	}
	isWhole := s.old.types()&fractionType == 0
	switch keyword {
	case "multipleOf":
		steps := s.old.values(keyword)
		if isWhole {
			steps = append(steps, int64(1))
		}
		return slices.ContainsFunc(steps, func(step any) bool { return isMultiple(step, data) })
	case "minLength":
		if s.oldPatternImplies(fmt.Sprintf(`^[\s\S]{%.0f}`, limit)) {
			return true
		}
	case "maxLength":
		if s.oldPatternImplies(fmt.Sprintf(`^[\s\S]{0,%.0f}$`, limit)) {
			return true
		}
	}
	return s.is.reach(keyword, isWhole || !isOnNumbers(keyword)) >= s.old.reach(inputschema.PlainBound(keyword))
}

// isMultiple takes both numbers as they are written in decimals, so that 0.3 is a multiple of 0.1.
func isMultiple(product, factor any) bool {
	x, isNumber := new(big.Rat).SetString(python.Repr(product))
	y, isNumberToo := new(big.Rat).SetString(python.Repr(factor))
	return isNumber && isNumberToo && y.Sign() != 0 && x.Quo(x, y).IsInt()
}

func (s site) numberChange(keyword string) []narrowing {
	data := s.is.data(keyword)
	change := " is now " + showData(data) + ", where there was none"
	if old := s.old.values(keyword); old != nil {
		change = " changed from " + showData(old[0]) + " to " + showData(data)
		if identity(old[0]) == identity(data) {
			change = " no longer includes " + showData(data)
		}
	}
	n := s.narrowing(keyword, message.Quote(keyword)+" of ", change)
	_, n.isCertain = number(data)
	n.effect = refuses
	n.state = data
	return []narrowing{n}
}

// oldPatternImplies reports whether every text that an old pattern matches also matches another.
func (s site) oldPatternImplies(pattern string) bool {
	return slices.ContainsFunc(s.old.texts("pattern"), func(old string) bool { return includes(pattern, old) })
}

func (s site) patternChange() []narrowing {
	after, _ := s.is.data("pattern").(string)
	olds := append([]string{""}, s.old.texts("pattern")...)
	if includes(after, "") || s.oldPatternImplies(after) {
		return nil
	}
	change, example := patternChange(olds[len(olds)-1], after)
	n := s.narrowing("pattern", "'pattern' of ", " "+change)
	n.isCertain = example != nil && len(olds) <= 2
	if example != nil && len(olds) > 1 {
		n.effect = ", which refuses " + message.Quote(*example)
	}
	n.state = after
	return []narrowing{n}
}
