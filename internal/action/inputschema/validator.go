package inputschema

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python/re"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// The limits of validation. A step is about as much work as holding one scalar against one subschema.
const (
	baseSteps     = 100_000
	stepsPerPart  = 50 // for each value and each subschema
	maxSteps      = 10_000_000
	itemsPerStep  = 4
	bytesPerStep  = 256
	weightPerStep = 32

	// One value is held against each subschema about once. Far more is references that
	// multiply, which should not get the whole budget of a large instance.
	spareRepeats = 8
	spareSteps   = 5_000

	maxInPlace     = 100 // subschemas that apply one another to the same value
	maxTimeouts    = 3
	maxPatternTime = 2 * time.Second
)

var (
	errFaulty       = errors.New("inputs_schema is not a valid JSON Schema")
	errTooMuchWork  = errors.New("inputs_schema takes too much work to apply: its references or alternatives multiply")
	errTooDeep      = errors.New("inputs_schema takes too much work to apply: more than 100 of its schemas apply one another to the same value")
	errSlowPatterns = errors.New("the patterns of inputs_schema take too long to match")
)

func needsDocument(address string) error {
	return fmt.Errorf("inputs_schema needs the document %s, and other documents are never opened", message.Quote(address))
}

// stopped carries an error up through the library, which has no other way to be cut short.
type stopped struct{ error }

func stop(err error) { panic(stopped{err}) }

// validator holds values against the subschemas of one schema, within one budget.
type validator struct {
	*Schema
	// cautious stops at a subschema that may not say what its author meant.
	cautious bool
	compiled map[*subschema]*compiled
	byText   map[compiledText]*jsonschema.Schema

	steps, allowed int
	timeouts       int
	patternTime    time.Duration

	current  *frame
	timedOut []Problem
}

// A frame is one subschema being applied to one value.
type frame struct {
	*compiled
	value   *value
	inPlace int // how many frames directly around this one have the same value
	// failures are the edges whose subschemas refused their values.
	failures []failure
	faults   []fault
}

type failure struct {
	keyword string
	inPlace bool
	faults  []fault
}

func newValidator(schema *Schema) *validator {
	return &validator{Schema: schema, allowed: baseSteps + stepsPerPart*schema.size}
}

// run returns the problems of an instance. Name is what they call it.
func (v *validator) run(s *subschema, reader *instanceReader, instance *yamltree.Node, name string) (problems []Problem, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case stopped:
			problems, err = nil, cause.error
		default:
			panic(cause)
		}
	}()
	root := reader.read(&value{node: instance, name: name})
	for _, nan := range reader.notNumbers {
		problems = append(problems, Problem{Span: nan.span(), Cause: nan.subject() + " is NaN, which JSON does not have", Help: "Write a number"})
	}
	if problems != nil {
		return problems, nil
	}
	v.allowed += stepsPerPart * reader.size
	v.current, v.timedOut = nil, nil
	faults := v.applyAfresh(s, root, "")
	return inOrder(append(v.timedOut, v.word(faults)...)), nil
}

func (v *validator) spend(steps int) {
	if v.steps += steps; v.steps > min(v.allowed, maxSteps) {
		stop(errTooMuchWork)
	}
}

// applyAfresh starts a validation of its own for a part of the value, so that the
// library's record of the way there stays short.
func (v *validator) applyAfresh(s *subschema, to *value, keyword string) []fault {
	return v.apply(s, to, keyword, 0, func(library *jsonschema.Schema) error { return library.Validate(to.data) })
}

// apply holds a value against s, which keyword led to.
func (v *validator) apply(s *subschema, to *value, keyword string, inPlace int, validate func(*jsonschema.Schema) error) []fault {
	text, _ := to.data.(string)
	cost := 1 + (len(to.fields)+len(to.items))/itemsPerStep + len(text)/bytesPerStep
	v.spend(cost + inPlace/itemsPerStep)
	switch {
	case to.countVisit(s) > spareRepeats+spareSteps/cost:
		stop(errTooMuchWork)
	case inPlace > maxInPlace:
		stop(errTooDeep)
	case v.cautious && s.faulty:
		stop(errFaulty)
	case s.node.Kind == yamltree.Bool && s.node.Bool():
		return nil
	case s.node.Kind == yamltree.Bool:
		return []fault{v.forbidden(to, keyword)}
	}
	outer, f := v.current, &frame{compiled: v.compile(s), value: to, inPlace: inPlace}
	v.spend(f.weight / weightPerStep)
	if f.assertions["uniqueItems"] == true {
		anyInside(to.node, func(*yamltree.Node) bool { v.spend(1); return false })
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
	faults := f.collect(refusal)
	v.spend(1 + len(faults)/itemsPerStep + inPlace)
	return faults
}

func (v *validator) forbidden(to *value, keyword string) fault {
	forbidden := fault{value: to, keyword: never}
	if v.current != nil && (keyword == "additionalProperties" || keyword == "unevaluatedProperties") {
		forbidden.in, forbidden.keyword = v.current.compiled, keyword
	}
	return forbidden
}

// follow applies an edge of the current subschema to its value, or to a part of that.
func (v *validator) follow(ctx jsonschema.ValidationContext, e edge, to *value) bool {
	f := v.current
	var faults []fault
	if to == f.value {
		faults = v.apply(e.to, to, e.keyword.Name, f.inPlace+1, func(library *jsonschema.Schema) error {
			return ctx.Validate(library, "", to.data, "")
		})
	} else {
		faults = v.applyAfresh(e.to, to, e.keyword.Name)
	}
	if faults != nil {
		f.failures = append(f.failures, failure{e.keyword.Name, to == f.value, faults})
	}
	return faults == nil
}

func (v *validator) passGate(ctx jsonschema.ValidationContext, index int) bool {
	e, to := v.current.followed[index], v.current.value
	switch {
	case e.keyword.appliesInPlace():
	case e.keyword.Name == "properties":
		to = to.fields[e.name()]
	case e.keyword.Name == "propertyNames":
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
	escaped, _ := url.PathUnescape(pointer[1:])
	return unescapeStep(escaped)
}

// applyRest applies the keywords that the library does not get.
func (v *validator) applyRest(ctx jsonschema.ValidationContext) bool {
	f := v.current
	fits := true
	if pattern, has := f.assertions["pattern"].(string); has {
		if text, isText := f.value.data.(string); isText && !v.matches(pattern, text, f.value) {
			f.faults, fits = append(f.faults, fault{value: f.value, in: f.compiled, keyword: "pattern"}), false
		}
	}
	if choices, has := f.assertions["enum"].([]any); has && len(choices) == 0 { // the library takes it for no enum
		f.faults, fits = append(f.faults, fault{value: f.value, keyword: never}), false
	}
	var patterned []edge
	for _, e := range f.followed {
		if e.keyword.takes == aReference {
			fits = v.follow(ctx, e, f.value) && fits
		} else if e.keyword.Name == "patternProperties" {
			patterned = append(patterned, e)
		}
	}
	additional := f.edge("additionalProperties")
	if patterned == nil && additional == nil {
		return fits
	}
	for _, name := range slices.Sorted(maps.Keys(f.value.fields)) {
		field, covered := f.value.fields[name], f.declared[name] != nil
		for _, e := range patterned {
			if v.matches(e.name(), name, field.nameAsValue()) {
				fits, covered = v.follow(ctx, e, field) && fits, true
			}
		}
		if !covered && additional != nil {
			fits, covered = v.follow(ctx, *additional, field) && fits, true
		}
		if covered {
			ctx.EvaluatedProp(name)
		}
	}
	return fits
}

// matches gives the text the benefit of the doubt where the pattern runs out of time, and notes that it did.
func (v *validator) matches(pattern, text string, at *value) bool {
	if v.spend(1); v.timeouts >= maxTimeouts || v.patternTime > maxPatternTime {
		stop(errSlowPatterns)
	}
	start := time.Now()
	found, err := search(pattern, text)
	v.patternTime += time.Since(start)
	switch {
	case errors.Is(err, re.ErrTimeout):
		v.timeouts++
		v.timedOut = append(v.timedOut, Problem{
			Span: at.span(), TimedOut: true,
			Cause: "The pattern " + message.Quote(pattern) + " ran out of time (100 ms) on " + message.Quote(text),
			Help:  "Simplify the pattern, above all a repeat inside a repeat",
		})
		return true
	case err != nil:
		stop(fmt.Errorf("the pattern %s of inputs_schema cannot be run as Python would: %s", message.Quote(pattern), message.Escape(err.Error())))
	}
	return found
}
