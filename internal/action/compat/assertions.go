package compat

import (
	"encoding/json"
	"math"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/message"
)

// This file compares the keywords of inputs_schema that hold no subschema.

func (s site) typeChange() []Concern {
	declared := s.is.at("type")
	if declared.data == nil || !slices.ContainsFunc(s.old.types(), func(name string) bool { return !allowsType(declared, name) }) {
		return nil
	}
	was := "any"
	if old := s.old.values("type"); old != nil {
		was = message.Or(inputschema.Texts(old[len(old)-1].data))
	}
	return s.change("type", "The type of "+s.owner()+" changed from "+message.Brief(was)+" to "+message.Brief(message.Or(inputschema.Texts(declared.data))), "type")
}

// appliesTo reports whether a keyword has an effect on a value of one of the types.
func appliesTo(keyword string, types []string) bool {
	switch lower := strings.ToLower(keyword); {
	case strings.HasSuffix(lower, "imum") || keyword == "multipleOf":
		return slices.Contains(types, "integer") || slices.Contains(types, "number")
	case strings.HasSuffix(lower, "length") || keyword == "pattern":
		return slices.Contains(types, "string")
	case strings.HasSuffix(lower, "items") || strings.HasSuffix(lower, "contains"):
		return slices.Contains(types, "array")
	case strings.Contains(lower, "propert") || strings.HasPrefix(lower, "depend") || keyword == "required":
		return slices.Contains(types, "object")
	}
	return true
}

// assertion returns the changes of a keyword, if it is one that can be compared by its value.
func (s site) assertion(keyword string) (changes []Concern, known bool) {
	value := s.is.at(keyword).data
	switch keyword {
	case "enum", "const":
		return s.choiceChange(keyword), true
	case "required":
		for _, i := range unmatched(inputschema.Texts(value), s.old.required()) {
			name := inputschema.Texts(value)[i]
			changes = append(changes, s.change(name, "The property "+message.Quote(name)+" of "+s.owner()+" is now required, so an input that leaves it out is refused", keyword, i)...)
		}
		return changes, true
	case "pattern":
		return s.patternChange(), true
	case "uniqueItems":
		if value == true && !slices.ContainsFunc(s.old.values(keyword), func(was subschema) bool { return was.data == true }) {
			changes = s.change(keyword, s.owner()+" no longer allows repeated items", keyword)
		}
		return changes, true
	case "multipleOf":
		step, _ := number(value)
		isImplied := slices.ContainsFunc(s.old.values(keyword), func(was subschema) bool {
			old, _ := number(was.data)
			return math.Mod(old, step) == 0
		})
		if !isImplied {
			changes = s.changedValue(keyword)
		}
		return changes, true
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties":
		if s.narrowsBound(keyword) {
			changes = s.changedValue(keyword)
		}
		return changes, true
	}
	return nil, false
}

func (c conjunction) required() (names []string) {
	for _, list := range c.values("required") {
		names = append(names, inputschema.Texts(list.data)...)
	}
	return names
}

func (s site) changedValue(keyword string) []Concern {
	is := showData(s.is.at(keyword).data)
	change := "is now " + is + ", where there was none"
	if old := s.old.values(keyword); old != nil {
		change = "changed from " + showData(old[0].data) + " to " + is
	}
	return s.change(keyword, message.Quote(keyword)+" of "+s.owner()+" "+change+", which refuses inputs that it took", keyword)
}

func (s site) choiceChange(keyword string) []Concern {
	before, listed := s.old.choices()
	after := []any{s.is.at(keyword).data}
	if keyword == "enum" {
		after, _ = after[0].([]any)
	}
	if !listed && !slices.ContainsFunc(s.old.types(), func(name string) bool { return name != "boolean" && name != "null" }) {
		before, listed = []any{true, false, nil}, true
	}
	if !listed {
		return s.change(keyword, s.owner()+" now allows only "+someValues(after), keyword)
	}
	types := s.old.types()
	if gone := slices.DeleteFunc(lost(before, after), func(value any) bool { return !slices.Contains(types, typeOf(value)) }); len(gone) > 0 {
		return s.change(keyword, s.owner()+" no longer allows "+someValues(gone)+"; it allows "+someValues(after), keyword)
	}
	return nil
}

// lost returns the values of before that after lacks.
func lost(before, after []any) (gone []any) {
	identities := func(values []any) []string {
		written := make([]string, len(values))
		for i, value := range values {
			identity, _ := json.Marshal(value) // which writes 1.0 as 1
			written[i] = string(identity)
		}
		return written
	}
	for _, i := range unmatched(identities(before), identities(after)) {
		gone = append(gone, before[i])
	}
	return gone
}

func someValues(values []any) string {
	var shown []string
	for _, value := range values[:min(len(values), inputschema.FewChoices)] {
		shown = append(shown, inputschema.Show(value))
	}
	if len(values) > len(shown) {
		shown = append(shown, message.Count(len(values)-len(shown), "other"))
	} else if shown == nil {
		return "no value"
	}
	return message.Or(shown)
}

func (s site) patternChange() []Concern {
	after, _ := s.is.at("pattern").data.(string)
	change := narrowedPattern("", after)
	for _, was := range s.old.values("pattern") {
		if before, _ := was.data.(string); change != "" {
			change = narrowedPattern(before, after)
		}
	}
	if change == "" {
		return nil
	}
	return s.change("pattern", "'pattern' of "+s.owner()+" "+change, "pattern")
}

// narrowsBound reports whether a bound refuses a value that all the old bounds on its side allow.
func (s site) narrowsBound(keyword string) bool {
	plain := strings.Replace(keyword, "exclusiveM", "m", 1)
	sign := 1.0
	if strings.HasPrefix(plain, "min") {
		sign = -1
	}
	isOnNumber := strings.HasSuffix(plain, "imum")
	exclusive, isWhole := "exclusiveM"+plain[1:], !isOnNumber || !slices.Contains(s.old.types(), "number")
	// reach is how far values may go, as if this were an upper bound.
	reach := func(in subschema, keyword string) float64 {
		bound, isNumber := number(in.entries()[keyword])
		if !isNumber {
			return math.Inf(1)
		}
		bound *= sign
		if keyword == exclusive || in.entries()[exclusive] == true { // draft 4 has a flag beside the bound
			bound = math.Nextafter(bound, math.Inf(-1))
		}
		if isWhole {
			return math.Floor(bound)
		}
		return bound
	}
	before := math.Inf(1)
	if !isOnNumber && sign < 0 {
		before = 0 // no count is lower
	}
	for _, was := range s.old {
		before = min(before, reach(was, plain), reach(was, exclusive))
	}
	return reach(s.is, keyword) < before
}
