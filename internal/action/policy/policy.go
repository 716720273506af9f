// Package policy runs a team's own rules: what an action must be like, and when.
//
// [Parse] reads a policy from the config, and gives each key that it names a JSON Schema.
// [Policy.Check] builds those keys' values as they load (instance.go), has package validate
// check them, and words each mismatch as a built-in rule would (wording.go).
package policy

import (
	"slices"
	"strings"
	"sync"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/inputschema/validate"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// Policy is one rule of a team. It is safe for concurrent use.
type Policy struct {
	// Message is the team's own sentence, with no full stop, or "".
	Message string

	when, require []*constraint
	conditions    string // when, in words
}

// A constraint is the schema of one key of the action.
type constraint struct {
	key    *format.Key
	schema *inputschema.Schema
	// validators keep what they have compiled, and each serves one goroutine at a time.
	validators sync.Pool
}

func (c *constraint) withValidator(use func(*validate.Validator)) {
	validator, pooled := c.validators.Get().(*validate.Validator)
	if !pooled {
		validator = validate.New(c.schema)
	}
	use(validator)
	c.validators.Put(validator)
}

// Check returns a problem for each value of the file that breaks the policy. It skips a value
// that is not known, such as one that does not load: another rule reports that.
func (p *Policy) Check(f *loader.File) (problems []source.Problem) {
	if f.Top == nil {
		return nil
	}
	for _, c := range p.when {
		node := instance(f, f.Top, c.key)
		var fits bool
		var err error
		c.withValidator(func(v *validate.Validator) { fits, err = v.Fits(node) })
		if err != nil {
			return []source.Problem{unchecked(c, node, err)}
		} else if !fits {
			return nil
		}
	}
	for _, c := range p.require {
		problems = append(problems, p.checkKey(f, c)...)
	}
	return problems
}

func (p *Policy) checkKey(f *loader.File, c *constraint) (problems []source.Problem) {
	node := instance(f, f.Top, c.key)
	var mismatches []validate.Mismatch
	var err error
	c.withValidator(func(v *validate.Validator) { mismatches, err = v.Mismatches(node) })
	if err != nil {
		return []source.Problem{unchecked(c, node, err)}
	}
	for _, m := range mismatches {
		problems = append(problems, p.word(f, c.key, m))
	}
	// A value that fails two keywords is one mistake, and so is one that several arguments share.
	slices.SortStableFunc(problems, compareProblems)
	return slices.CompactFunc(problems, func(a, b source.Problem) bool { return a.Span == b.Span && a.Subject == b.Subject })
}

func unchecked(c *constraint, node *yamltree.Node, err error) source.Problem {
	reason := validate.Clause(strings.Replace(err.Error(), "inputs_schema", "its schema", 1))
	return source.Problem{
		Span: node.Span, Subject: c.key.Name, Cause: "The policy cannot be checked on " + message.Quote(c.key.Name) + ": " + reason,
		Help: "Simplify the policy",
	}
}

// Description says in plain sentences what the policy requires, and when.
func (p *Policy) Description() string {
	requirements := make([]string, len(p.require))
	for i, c := range p.require {
		requirements[i] = message.Quote(c.key.Name) + " " + validate.Must(c.schema, c.schema.Root)
	}
	if len(p.when) == 0 {
		return strings.Join(requirements, ". ") + "."
	}
	return "When " + p.conditions + ", " + strings.Join(requirements, "; ") + "."
}

func describeConditions(when []*constraint) string {
	conditions := make([]string, len(when))
	for i, c := range when {
		conditions[i] = message.Quote(c.key.Name) + " " + validate.Is(c.schema, c.schema.Root)
	}
	return message.And(conditions)
}
