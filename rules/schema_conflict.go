package rules

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/inputschema/validate"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python/re"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/schema"
)

var schemaConflict = &lint.Rule{
	ID: "schema-conflict", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "An argument and the `inputs_schema` property of its name disagree",
		Why: "Both describe one input, so where their types differ, or the property refuses the argument's " +
			"default, one of them is wrong. An `integer` argument fits a `number` property, but a `float` does " +
			"not fit an `integer`. An argument needs no property, nor a property an argument.",
		Bad:  "arguments:\n  - {name: count, type: integer}\ninputs_schema:\n  properties:\n    count: {type: string}",
		Good: "arguments:\n  - {name: count, type: integer}\ninputs_schema:\n  properties:\n    count: {type: integer}",
	},
	Check: func(p *lint.Pass) {
		inputsSchema := p.InputsSchema()
		if inputsSchema == nil {
			return
		}
		var searcher re.Searcher
		validator := validate.New(inputsSchema)
		for _, o := range p.Arguments {
			name := o.Loaded(format.ArgumentName)
			if name == nil {
				continue
			}
			property, found := inputsSchema.Property(name.Text)
			if !found || p.Argument(name.Text) != o { // a second of that name is a duplicate-argument
				continue
			}
			argumentType, settled := typeOf(o)
			hasDefault := o.Loaded(format.Default) != nil
			hasSoundDefault := hasDefault && hasCheckableDefault(p, o) && defaultProblem(p, o, &searcher) == nil
			if !settled || o.Field(format.ArgumentType) == nil && isTypeInDoubt(o, hasDefault && !hasSoundDefault) {
				continue
			}
			if at, declared := inputsSchema.Excludes(property.To, jsonType(argumentType)); declared != nil {
				reportTypeConflict(p, o, at, declared)
			} else if hasSoundDefault {
				checkDefaultAgainst(p, o, validator, property)
			}
		}
	},
}

// isTypeInDoubt reports whether another finding already asks an argument with no type to declare one.
func isTypeInDoubt(o *loader.Object, hasWrongDefault bool) bool {
	hasBound := o.Loaded(format.MinValue) != nil || o.Loaded(format.MaxValue) != nil
	return hasBound || hasWrongDefault && impliedType(o) != schema.String
}

func jsonType(t schema.Type) string {
	switch t {
	case schema.Float:
		return "number"
	case schema.List:
		return "array"
	}
	return string(t)
}

func reportTypeConflict(p *lint.Pass, o *loader.Object, at source.Span, declared []string) {
	name := o.Field(format.ArgumentName)
	argumentType, _ := typeOf(o)
	has := "has the type " + string(argumentType)
	place := name.Span()
	if written := o.Field(format.ArgumentType); written != nil {
		place = written.Span()
	} else {
		has = "has no type, so it is a string"
	}
	p.Report(lint.Problem{
		Span: at, Subject: name.Text,
		Cause: "The property " + message.Quote(name.Text) + " has the type " + message.Or(declared) +
			", but the argument of that name " + has,
		Help:    "Write 'type: " + jsonType(argumentType) + "' here, or change the argument's type",
		Related: relatedTo(place, "the argument"),
	})
}

func checkDefaultAgainst(p *lint.Pass, o *loader.Object, validator *validate.Validator, property inputschema.Edge) {
	v := o.Field(format.Default)
	problem := lint.Problem{Span: v.Span(), Related: relatedTo(property.Label.Span, "the property")}
	switch refusals, slow := validator.Default(property.To, v.Node, strings.TrimSpace); {
	case slow != nil:
		problem.Subject = slow.Subject
		problem.Help = slow.Help
		problem.Cause = "The default cannot be checked against inputs_schema: " + validate.Clause(slow.Cause)
	case refusals != nil:
		problem.Subject = property.Label.Text
		problem.Help = "Change the default, or the property"
		problem.Cause = "The property " + message.Quote(problem.Subject) +
			" of inputs_schema refuses the default: " + validate.Clause(refusals[0].Cause)
	default:
		return
	}
	p.Report(problem)
}
