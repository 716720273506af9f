package rules

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/inputschema/validate"
	"github.com/cleveragents/actionlint/internal/message"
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
			"`$schema` names draft 4, 6, 7 or 2019-09; any other gets a note that it is not checked. A local " +
			"`$ref` must lead somewhere, and not back to itself. A pattern must be valid in Python or in the " +
			"Unicode mode of ECMA-262. " +
			"A valid schema is also reported if it cannot mean what it says: a property that is not " +
			"under `properties` or a keyword that is, a required property that is forbidden or misspelt, " +
			"a default or enum value that its own schema refuses, crossed bounds, " +
			"a keyword for another type, or a value in braces that a comma cuts short. " +
			"Keys of your own are fine, unless `swallowed-key` takes them for the action's, or they stand in for " +
			"a keyword, as `min`, `max`, `regex` and `choices` may. One that starts with `x-` is never " +
			"taken for a typo. No other document is ever opened.",
		Bad:  "inputs_schema:\n  properties:\n    stage: {type: str}\n  requried: [stage]",
		Good: "inputs_schema:\n  properties:\n    stage: {type: string}\n  required: [stage]",
		Fix: "Unsafe: respells a type, a keyword or a reference; adds or removes quotes; makes one name a list; " +
			"moves a key into or out of `properties`. Editor only: swaps a bound for that of the declared type; " +
			"takes a near name that is more than a typo away; changes the quotes of a value that an alias shares.",
	},
	Check: func(p *lint.Pass) {
		inputsSchema := p.InputsSchema()
		if inputsSchema == nil {
			return
		}
		noteUnchecked(p, inputsSchema)
		problems := slices.Concat(inputsSchema.Problems, refusedValues(p, inputsSchema), cutValues(inputsSchema),
			misspeltRequired(p, inputsSchema), foreignKeywords(p, inputsSchema))
		problems = inputschema.InOrder(problems)
		if len(problems) == 0 {
			return
		}
		misplaced := map[source.Span]bool{}
		for _, key := range keysInSchema(p) {
			misplaced[key.Span] = true
		}
		misread := misreadTexts(p, inputsSchema.Root.Node)
		for _, problem := range problems {
			if misplaced[problem.Span] { // respelling read_only would hide that the action lacks it
				problem.Help = moveOutOfSchema
				problem.Fixes = source.Manual(problem.Fixes)
			}
			asksForQuotes := problem.Fixes != nil && problem.Fixes[0].Title == inputschema.QuoteTitle
			isReportedElsewhere := asksForQuotes && misread[problem.Span]
			if !isReportedElsewhere {
				p.Report(problem)
			}
		}
	},
}

// noteUnchecked says where a $schema that we do not know turns the checks off.
func noteUnchecked(p *lint.Pass, inputsSchema *inputschema.Schema) {
	for _, part := range inputsSchema.Parts {
		if part.IsChecked() || part.HasProblem {
			continue
		}
		if metaschema, found := part.Node.Entry("$schema"); found {
			p.Note(lint.Problem{
				Span:  metaschema.ValueSpan(),
				Cause: "The schema is not checked, since " + message.Quote(part.Foreign) + " names no known draft",
				Help:  "For the latest, write https://json-schema.org/draft/2020-12/schema",
			})
		}
	}
}

// cutValues finds the first key of each schema that is only the rest of the value before it.
func cutValues(inputsSchema *inputschema.Schema) (problems []lint.Problem) {
	isRest := func(pair yamltree.Pair) bool { return isAfterComma(pair) && inputschema.Lookup(pair.Key.Text) == nil }
	for _, part := range inputsSchema.Parts {
		first := slices.IndexFunc(part.Node.Pairs, isRest)
		if first < 1 || part.HasProblem || !part.IsChecked() {
			continue
		}
		problems = append(problems, lint.Problem{
			Span: part.Node.Pairs[first].Key.Span, Subject: "comma", Help: commaEndsValue,
			Cause: "This is read as a key with no value, so it has no effect",
		})
	}
	return problems
}

// refusedValues finds each default, constant and value of an enum that its own schema refuses.
func refusedValues(p *lint.Pass, inputsSchema *inputschema.Schema) (problems []lint.Problem) {
	validator := validate.New(inputsSchema)
	for _, part := range inputsSchema.Parts {
		enum := part.Value("enum")
		// A const beside an enum is meant to rule out the rest of it.
		hasBoth := enum != nil && part.Value("const") != nil
		if part.HasProblem || !part.IsChecked() || hasBoth || hasMisreadLimit(part) {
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

// hasMisreadLimit reports whether another rule finds that a schema's pattern or choices are not those meant.
func hasMisreadLimit(part *inputschema.Part) bool {
	pattern := part.Value("pattern")
	enum := part.Value("enum")
	return pattern != nil && isMisreadPattern(pattern) || enum != nil && enum.Any(isInCurlyQuotes)
}

func refusedValue(
	p *lint.Pass, validator *validate.Validator, part *inputschema.Part, value *yamltree.Node, keyword string,
) []lint.Problem {
	refusal := func(node *yamltree.Node) []lint.Problem {
		problems, _ := validator.Default(part, node, func(text string) string { return text })
		return problems
	}
	// Generators write `default: null` for "no default".
	isExcusedNull := value.Kind == yamltree.Null && keyword == "default"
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
	bare := withoutQuotes(value)
	switch number := misreadNumber(value); {
	case (value.IsNumber() || value.Kind == yamltree.Bool) && fits(asText(value)):
		problem.Help = inputschema.QuoteTitle
		problem.Fixes = unsafeFix(inputschema.QuoteTitle, p.Edit().QuoteScalar(value))
	case bare != nil && fits(bare):
		problem.Help = "Write it without quotes"
		problem.Fixes = unsafeFix("Remove the quotes", p.Edit().SetYAML(value, value.Text))
	case number != nil && fits(number):
		literal := numberLiteral(number.Float())
		problem.Help = "Write " + message.Brief(literal) + ", since YAML 1.1 reads this form as text"
		problem.Fixes = unsafeFix("Change to "+message.Brief(literal), p.Edit().SetYAML(value, literal))
	case strings.HasSuffix(refusals[0].Help, "?"):
		problem.Help = refusals[0].Help
	}
	if value.Target().Shared { // another schema may want it as it is
		problem.Fixes = source.Manual(problem.Fixes)
	}
	return []lint.Problem{problem}
}

func asText(scalar *yamltree.Node) *yamltree.Node {
	return &yamltree.Node{Kind: yamltree.String, Text: scalar.Text}
}

// withoutQuotes returns the number or the boolean that a text plainly spells, or nil.
func withoutQuotes(text *yamltree.Node) *yamltree.Node {
	kind := yamltree.PlainKind(text.Text)
	isNumberOrBool := kind == yamltree.Int || kind == yamltree.Float || kind == yamltree.Bool
	if text.Kind != yamltree.String || !isNumberOrBool {
		return nil
	}
	if bare := yamltree.Parse(text.Text).Root; !mayBeMisread(bare) {
		return bare
	}
	return nil
}

// misreadNumber returns the number that JSON reads where YAML 1.1 reads text, as in 1e-05, or nil.
func misreadNumber(text *yamltree.Node) *yamltree.Node {
	number, err := strconv.ParseFloat(text.Text, 64)
	if text.Kind != yamltree.String || text.Style != yamltree.Plain || err != nil || !json.Valid([]byte(text.Text)) {
		return nil
	}
	return yamltree.Number(number, text.Span)
}

// mayBeMisread reports whether YAML may read a scalar as something that its author did not mean.
func mayBeMisread(node *yamltree.Node) bool {
	return inputschema.IsWordForBoolean(node) || isSurprisingNumber(node) || isInCurlyQuotes(node)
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
