package validate

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python/re"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// The limits of validation. A step is about as much work as validating one scalar against one subschema.
const (
	baseSteps     = 100_000
	stepsPerPart  = 50 // for each value and each subschema
	maxSteps      = 10_000_000
	itemsPerStep  = 4
	bytesPerStep  = 256
	weightPerStep = 32

	// One value is validated against each subschema about once. Far more is references that
	// multiply, which should not get the whole budget of a large instance.
	spareRepeats = 8
	spareSteps   = 5_000

	maxInPlace = 100 // subschemas that apply one another to the same value
)

var (
	errInvalidSchema = errors.New("inputs_schema is not a valid JSON Schema")
	errTooMuchWork   = errors.New("inputs_schema takes too much work to apply: its references or alternatives multiply")
	errTooDeep       = errors.New("inputs_schema takes too much work to apply: " +
		"more than 100 of its schemas apply one another to the same value")
)

func needsDocument(address string) error {
	return fmt.Errorf("inputs_schema needs the document %s, and other documents are never opened",
		message.Quote(address))
}

// stopped carries an error up through the library, which has no other way to be cut short.
type stopped struct{ error }

func stop(err error) { panic(stopped{err}) }

// A Validator validates values against the parts of one schema, within one budget.
// It is not safe for concurrent use.
type Validator struct {
	schema *inputschema.Schema
	// cautious stops at a subschema that may not say what its author meant, and follows `nullable`.
	cautious bool
	compiled map[*inputschema.Part]*compiled
	byText   map[compiledText]*jsonschema.Schema

	steps, allowed int
	searches       int  // of long lists, for a suggestion
	hasInvalid     bool // some part of the instance could not be read
	searcher       re.Searcher
	current        *frame
}

// A frame is one subschema being applied to one value.
type frame struct {
	*compiled
	value       *value
	inPlace     int // how many frames directly around this one have the same value
	failedEdges []failedEdge
	mismatches  []Mismatch
}

// A failedEdge is one whose subschema refused its value.
type failedEdge struct {
	keyword    string
	inPlace    bool
	mismatches []Mismatch
}

// New returns a validator for the parts of a schema.
func New(schema *inputschema.Schema) *Validator {
	return &Validator{schema: schema, allowed: baseSteps + stepsPerPart*len(schema.Parts)}
}

// run returns the mismatches of an instance. Text returns one of its text nodes as it loads.
func (v *Validator) run(
	s *inputschema.Part, root *value, text func(*yamltree.Node) string,
) (mismatches []Mismatch, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case stopped:
			mismatches = nil
			err = cause.error
		default:
			panic(cause)
		}
	}()
	v.current = nil
	v.hasInvalid = false
	root.read(text, func(part *value) {
		v.allowed += stepsPerPart
		v.hasInvalid = v.hasInvalid || isInvalid(part.node)
		if part.node.IsNaN() {
			mismatches = append(mismatches, Mismatch{value: part, keyword: notANumber})
		}
	})
	if mismatches != nil {
		return mismatches, nil
	}
	return v.applyToChild(s, root, ""), nil
}

func (v *Validator) spend(steps int) {
	v.steps += steps
	if v.steps > min(v.allowed, maxSteps) {
		stop(errTooMuchWork)
	}
}

// applyToChild starts a validation of its own for a part of the value, so that the
// library's record of the way there stays short.
func (v *Validator) applyToChild(s *inputschema.Part, to *value, keyword string) []Mismatch {
	return v.apply(s, to, keyword, 0, func(library *jsonschema.Schema) error { return library.Validate(to.data) })
}

// apply validates a value against s, which keyword led to.
func (v *Validator) apply(
	s *inputschema.Part, to *value, keyword string, inPlace int, validate func(*jsonschema.Schema) error,
) []Mismatch {
	text, _ := to.data.(string)
	cost := 1 + (len(to.fields)+len(to.items))/itemsPerStep + len(text)/bytesPerStep
	v.spend(cost + inPlace/itemsPerStep)
	switch {
	case to.countVisit(s) > spareRepeats+spareSteps/cost:
		stop(errTooMuchWork)
	case inPlace > maxInPlace:
		stop(errTooDeep)
	case v.cautious && s.HasProblem:
		stop(errInvalidSchema)
	case s.Node.Kind == yamltree.Bool && s.Node.Bool():
		return nil
	case s.Node.Kind == yamltree.Bool:
		return []Mismatch{v.forbidden(to, keyword)}
	case v.cautious && to.node.Kind == yamltree.Null && isNullable(s):
		return nil
	}
	outer := v.current
	f := &frame{compiled: v.compile(s), value: to, inPlace: inPlace}
	v.spend(f.weight / weightPerStep)
	if f.assertions["uniqueItems"] == true {
		to.node.Any(func(*yamltree.Node) bool { v.spend(1); return false })
	}
	v.current = f
	err := validate(f.library)
	v.current = outer
	if err == nil {
		return nil
	}
	var refusal *jsonschema.ValidationError
	if !errors.As(err, &refusal) {
		stop(err)
	}
	mismatches := f.collect(refusal)
	v.spend(1 + len(mismatches)/itemsPerStep + inPlace)
	return mismatches
}

// isNullable reports whether a subschema allows null in OpenAPI's way, which is no part of JSON Schema.
func isNullable(s *inputschema.Part) bool {
	nullable := s.Value("nullable")
	return nullable != nil && nullable.Bool()
}

func (v *Validator) forbidden(to *value, keyword string) Mismatch {
	forbidden := Mismatch{value: to, keyword: never}
	if v.current != nil && (keyword == "additionalProperties" || keyword == "unevaluatedProperties") {
		forbidden.in = v.current.compiled
		forbidden.keyword = keyword
	}
	return forbidden
}

// follow applies an edge of the current subschema to its value, or to a part of that.
func (v *Validator) follow(ctx jsonschema.ValidationContext, e inputschema.Edge, to *value) bool {
	f := v.current
	var mismatches []Mismatch
	if to == f.value {
		mismatches = v.apply(e.To, to, e.Keyword.Name, f.inPlace+1, func(library *jsonschema.Schema) error {
			return ctx.Validate(library, "", to.data, "")
		})
	} else {
		mismatches = v.applyToChild(e.To, to, e.Keyword.Name)
	}
	if mismatches != nil {
		f.failedEdges = append(f.failedEdges, failedEdge{e.Keyword.Name, to == f.value, mismatches})
	}
	return mismatches == nil
}

func (v *Validator) passGate(ctx jsonschema.ValidationContext, index int) bool {
	e := v.current.Edges[index]
	to := v.current.value
	switch {
	case e.Keyword.AppliesInPlace():
	case e.Keyword.Name == "propertyNames":
		to = to.fields[stepTaken(ctx)].nameAsValue()
	case to.fields != nil:
		to = to.fields[stepTaken(ctx)]
	default:
		i, _ := strconv.Atoi(stepTaken(ctx))
		to = to.items[i]
	}
	if to == nil { // JSON cannot carry a name with half a surrogate pair to the library
		return true
	}
	return v.follow(ctx, e, to)
}

// stepTaken returns the name or index by which the library went into the current value.
// An error is the only place where it tells.
func stepTaken(ctx jsonschema.ValidationContext) string {
	pointer := ctx.Error("", "").InstanceLocation
	if pointer == "" {
		return ""
	}
	pointer, _ = url.PathUnescape(pointer)
	return inputschema.SplitPointer(pointer)[0]
}

// applyRest applies the keywords that the library does not get.
func (v *Validator) applyRest(ctx jsonschema.ValidationContext) bool {
	f := v.current
	ok := true
	if pattern, has := f.assertions["pattern"].(string); has {
		if text, isText := f.value.data.(string); isText && !v.matches(pattern, text, f.value) {
			f.mismatches = append(f.mismatches, Mismatch{value: f.value, in: f.compiled, keyword: "pattern"})
			ok = false
		}
	}
	if choices, has := f.assertions["enum"].([]any); has && len(choices) == 0 { // the library takes it for no enum
		f.mismatches = append(f.mismatches, Mismatch{value: f.value, keyword: never})
		ok = false
	}
	for _, e := range f.references {
		ok = v.follow(ctx, e, f.value) && ok
	}
	if len(f.declared)+len(f.patterned) == 0 && f.additional == nil {
		return ok
	}
	for _, name := range slices.Sorted(maps.Keys(f.value.fields)) {
		field := f.value.fields[name]
		declared, covered := f.declared[name]
		if covered {
			ok = v.follow(ctx, declared, field) && ok
		}
		for _, e := range f.patterned {
			if v.matches(e.Name(), name, field.nameAsValue()) {
				ok = v.follow(ctx, e, field) && ok
				covered = true
			}
		}
		if !covered && f.additional != nil {
			ok = v.follow(ctx, *f.additional, field) && ok
			covered = true
		}
		if covered {
			ctx.EvaluatedProp(name)
		}
	}
	return ok
}

// matches stops the validation if the pattern cannot be run.
func (v *Validator) matches(pattern, text string, at *value) bool {
	v.spend(1)
	found, err := inputschema.Search(&v.searcher, pattern, text)
	switch {
	case errors.Is(err, re.ErrTooSlow):
		stop(&SlowPattern{source.Problem{
			Span: at.span(), Subject: pattern,
			Cause: "The pattern " + message.Quote(pattern) + " takes too many steps to match " + message.Quote(text),
			Help:  "Simplify the pattern, especially a repeat inside a repeat",
		}})
	case err != nil:
		stop(fmt.Errorf("the pattern %s cannot be run as Python would: %s",
			message.Quote(pattern), message.Escape(err.Error())))
	}
	return found
}
