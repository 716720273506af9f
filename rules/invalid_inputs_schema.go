package rules

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/inputschema/validate"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var invalidInputsSchema = &lint.Rule{
	ID: "invalid-inputs-schema", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A mistake in the JSON Schema under `inputs_schema`",
		Why: "The loader takes any mapping, so a broken schema fails only when it is used, and a misspelt keyword " +
			"silently checks nothing. The schema is validated against its metaschema, which is 2020-12 unless " +
			"`$schema` names draft 4, 6, 7 or 2019-09; under any other `$schema` it is not checked. A local " +
			"`$ref` must lead somewhere, and not back to itself. A pattern must be valid in Python or in " +
			"ECMA-262. A valid schema is also reported if it cannot mean what it says: a property that is not " +
			"under `properties` or a keyword that is, a required property that is forbidden, a default or enum " +
			"value that its own schema refuses, crossed bounds, or a keyword for another type. Keys of your own " +
			"are fine, and one that starts with `x-` is never taken for a typo. No other document is ever opened.",
		Bad:  "inputs_schema:\n  properties:\n    stage: {type: str}\n  requried: [stage]",
		Good: "inputs_schema:\n  properties:\n    stage: {type: string}\n  required: [stage]",
		Fix: "Unsafe: respells a type, a keyword or a reference; adds or removes quotes; makes one name a list; " +
			"moves a key into or out of `properties`. Editor only: swaps a bound for that of the declared type.",
	},
	Check: func(p *lint.Pass) {
		inputsSchema := p.InputsSchema()
		if inputsSchema == nil {
			return
		}
		problems := inputschema.InOrder(slices.Concat(inputsSchema.Problems, refusedValues(p, inputsSchema)))
		if len(problems) == 0 {
			return
		}
		misread := misreadTexts(p, inputsSchema.Root.Node)
		for _, problem := range problems {
			if !misread[problem.Span] || problem.Fixes == nil || problem.Fixes[0].Title != inputschema.QuoteTitle {
				p.Report(problem)
			}
		}
	},
}

// refusedValues finds each default, constant and value of an enum that its own schema refuses.
func refusedValues(p *lint.Pass, inputsSchema *inputschema.Schema) (problems []lint.Problem) {
	validator := validate.New(inputsSchema)
	for _, part := range inputsSchema.Parts {
		enum := part.Value("enum")
		// A const beside an enum is meant to rule out the rest of it.
		hasBoth := enum != nil && part.Value("const") != nil
		if part.HasProblem || !part.IsChecked() || hasBoth {
			continue
		}
		var refused []lint.Problem
		if enum != nil {
			for _, item := range enum.Items {
				refused = append(refused, refusedValue(p, validator, part, item, "enum")...)
			}
		}
		if len(refused) > 1 && len(refused) == len(enum.Items) && refused[0].Fixes == nil {
			refused = refused[:1] // one mistake, most likely in the other keywords
			refused[0].Help = "No value of the enum fits, so check the keywords beside it"
		}
		for _, keyword := range [...]string{"const", "default"} {
			if value := part.Value(keyword); value != nil && refused == nil {
				refused = refusedValue(p, validator, part, value, keyword)
			}
		}
		problems = append(problems, refused...)
	}
	return problems
}

func refusedValue(
	p *lint.Pass, validator *validate.Validator, part *inputschema.Part, value *yamltree.Node, keyword string,
) []lint.Problem {
	refusal := func(node *yamltree.Node) []lint.Problem {
		problems, _ := validator.Default(part, node, func(text string) string { return text })
		return problems
	}
	// Generators write `default: null` for "no default", and OpenAPI allows null with `nullable`.
	isExcusedNull := value.Kind == yamltree.Null && (keyword == "default" || part.Value("nullable") != nil)
	if isExcusedNull || validator.PlainlyFits(part, value, keyword) || value.Any(mayBeMisread) {
		return nil
	}
	refusals := refusal(value)
	if refusals == nil {
		return nil
	}
	what := map[string]string{
		"enum":    "This value of 'enum'",
		"const":   "The value of 'const'",
		"default": "The default",
	}[keyword]
	problem := lint.Problem{
		Span: yamltree.Pair{Value: value}.ValueSpan(), Subject: keyword, Help: "Change the value, or the schema",
		Cause: what + " does not fit its own schema: " + validate.Clause(refusals[0].Cause),
	}
	// The value may be right but for its quotes. In an enum it is only compared with itself.
	fits := func(node *yamltree.Node) bool {
		return validator.PlainlyFits(part, node, keyword) || refusal(node) == nil
	}
	switch kind := yamltree.PlainKind(value.Text); {
	case (value.IsNumber() || value.Kind == yamltree.Bool) && fits(&yamltree.Node{
		Kind: yamltree.String,
		Text: value.Text,
	}):
		problem.Help = "Put it in quotes"
		problem.Fixes = unsafeFix("Put it in quotes", p.Edit().QuoteScalar(value))
	case value.Kind == yamltree.String && (kind == yamltree.Int || kind == yamltree.Float || kind == yamltree.Bool):
		if bare := yamltree.Parse(value.Text).Root; !mayBeMisread(bare) && fits(bare) {
			problem.Help = "Write it without quotes"
			problem.Fixes = unsafeFix("Remove the quotes", p.Edit().SetYAML(value, value.Text))
		}
	case strings.HasSuffix(refusals[0].Help, "?"):
		problem.Help = refusals[0].Help
	}
	return []lint.Problem{problem}
}

// mayBeMisread reports whether YAML may read a scalar as something that its author did not mean.
func mayBeMisread(node *yamltree.Node) bool {
	return inputschema.IsWordForBoolean(node) || isSurprisingNumber(node)
}

// misreadTexts returns the places where surprising-scalar or truncated-value already asks for quotes.
func misreadTexts(p *lint.Pass, root *yamltree.Node) map[source.Span]bool {
	misread := map[source.Span]bool{}
	for node := range root.All() {
		if isSurprisingNumber(node) {
			misread[node.Span] = true
		}
		for _, pair := range node.Pairs {
			isProse := pair.Key.Text == "title" || pair.Key.Text == "description"
			if _, isCutShort := p.Edit().TrailingText(pair.Value); isCutShort && isProse {
				misread[pair.ValueSpan()] = true
			}
		}
	}
	return misread
}
