package compat

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// This file compares a value that had only a few choices. The validator can be asked about each of those,
// which is exact whatever keywords the new version uses.

// mostValidated is the longest list of choices that are validated one by one, which takes quadratic time.
const mostValidated = 200

// A choice is one of the few values that a schema allows.
type choice struct {
	node    *yamltree.Node
	version *schemaVersion
}

func (c choice) data() any { return loader.Data(c.node, c.version.reader.ExpandAll) }

func typeOf(node *yamltree.Node) typeSet {
	switch {
	case node.Kind == yamltree.Null:
		return nullType
	case node.Kind == yamltree.Bool:
		return booleanType
	case node.IsList():
		return arrayType
	case !node.IsScalar():
		return objectType
	case !node.IsNumber():
		return stringType
	case node.Float() == math.Trunc(node.Float()):
		return integerType
	}
	return fractionType
}

// choices returns all the values that are allowed, if they are few and can be listed.
func (c constraints) choices() (choices []choice, isListed bool) {
	types := c.types()
	candidates, isListed := c.candidates(types)
	for _, candidate := range candidates {
		if types&typeOf(candidate.node) == 0 {
			continue
		}
		if len(candidates) > mostValidated || !slices.ContainsFunc(c.all, candidate.isRefusedBy) {
			choices = append(choices, candidate)
		}
	}
	return choices, isListed
}

// candidates returns the values of a const or an enum, or those of types that have few.
func (c constraints) candidates(types typeSet) (candidates []choice, isListed bool) {
	for _, s := range c.all {
		if s.Applied("const") != nil {
			return s.listedBy("const"), true
		}
		if enum := s.Applied("enum"); enum != nil && enum.IsList() {
			return s.listedBy("enum"), true
		}
	}
	const mostIntegers = 32
	least := -c.reach("minimum")
	span := c.reach("maximum") - least
	hasFewIntegers := types&integerType == 0 || span < mostIntegers
	if types&^(nullType|booleanType|integerType) != 0 || !hasFewIntegers || len(c.all) == 0 {
		return nil, false
	}
	words := []string{"true", "false", "null"}
	for i := 0.0; types&integerType != 0 && i <= span; i++ {
		words = append(words, strconv.FormatFloat(least+i, 'f', 0, 64))
	}
	list := yamltree.ParseJSON("[" + strings.Join(words, ",") + "]").Root
	return each(list.Items, c.all[0].choice), true
}

func (s subschema) choice(node *yamltree.Node) choice { return choice{node, s.version} }

// listedBy returns the values of an enum or a const.
func (s subschema) listedBy(keyword string) []choice {
	node := s.Applied(keyword)
	if keyword == "enum" && node.IsList() {
		return each(node.Items, s.choice)
	}
	return []choice{s.choice(node)}
}

var errHasVariable = errors.New("the validator does not substitute variables in a value")

// fits asks the validator about a choice. An error means that the answer is not known.
func (c choice) fits(s subschema) (bool, error) {
	if c.node.Any(inputschema.MayExpand) {
		return false, errHasVariable
	}
	return s.version.validator.Fits(s.Part, c.node)
}

func (c choice) isRefusedBy(s subschema) bool {
	fits, err := c.fits(s)
	return !fits && err == nil
}

// refusedChoices returns the narrowings of a value that had few choices. If isKnown is false, they are to be
// found by comparing keywords.
func (s site) refusedChoices() (found []narrowing, isKnown bool) {
	choices, isListed := s.old.choices()
	if !isListed || len(choices) > mostValidated {
		return nil, false
	}
	var lost []choice
	for _, c := range choices {
		s.steps++
		fits, err := c.fits(s.is)
		if err != nil {
			return nil, false
		}
		if !fits {
			lost = append(lost, c)
		}
	}
	switch {
	case lost == nil:
		return nil, true
	case s.is.isFalse() || !s.old.has("enum", "const"): // a type or a bound says more than its values would
		return nil, false
	}
	for _, part := range anyValue.and(s.is).all {
		if lost[0].isRefusedBy(part) {
			s.is = part // the last one is the innermost
		}
	}
	return s.lostChoices(s.likelyCause(lost[0]), each(lost, choice.data)), true
}

// likelyCause returns the keyword to point at for a choice that is now refused.
func (s site) likelyCause(lost choice) string {
	keywords := append([]string{"enum", "const"}, s.is.keywords()...)
	for _, keyword := range keywords {
		applies := s.is.Applied(keyword) != nil && typesJudgedBy(keyword)&typeOf(lost.node) != 0
		if applies && !s.hasKept(keyword) {
			return keyword
		}
	}
	return keywords[len(keywords)-1]
}

// newChoices judges an enum or a const where the validator could not be asked about each old value.
func (s site) newChoices(keyword string) []narrowing {
	allowed := each(s.is.listedBy(keyword), choice.data)
	if choices, isListed := s.old.choices(); isListed {
		before := each(choices, choice.data)
		lost := unmatched(each(before, showExactly), each(allowed, showExactly))
		return s.lostChoices(keyword, each(lost, func(i int) any { return before[i] }))
	}
	words := each(inputschema.Texts(allowed), regexp.QuoteMeta)
	if s.old.types() == stringType && len(words) > 0 && s.oldPatternImplies("^(?:"+strings.Join(words, "|")+")$") {
		return nil
	}
	n := s.narrowing(keyword, "", " now allows only "+someValues(allowed))
	n.state = slices.Sorted(slices.Values(each(allowed, showExactly)))
	return []narrowing{n}
}

// showExactly is equal for values that JSON Schema takes to be equal, such as 1 and 1.0.
func showExactly(data any) string { return fmt.Sprintf("%#v", data) }

func (s site) lostChoices(keyword string, lost []any) []narrowing {
	if len(lost) == 0 {
		return nil
	}
	n := s.narrowing(keyword, "", " no longer allows "+someValues(lost))
	if s.is.Applied(keyword) != nil && (keyword == "enum" || keyword == "const") {
		n.effect = "; it allows " + someValues(each(s.is.listedBy(keyword), choice.data))
	}
	n.state = lost
	n.lost = lost
	return []narrowing{n}
}

func someValues(values []any) string {
	if len(values) == 0 {
		return "no value"
	}
	shown := each(values[:min(len(values), inputschema.FewChoices)], inputschema.Show)
	if len(values) > len(shown) {
		shown = append(shown, message.Count(len(values)-len(shown), "other"))
	}
	return message.Or(shown)
}
