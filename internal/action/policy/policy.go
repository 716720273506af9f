// Package policy runs a team's own rules: what an action must be like, and when.
//
// [Parse] reads a policy from the config, and gives each key that it names a JSON Schema.
// [Policy.Check] builds those keys' values as they load (instance.go), has package validate
// check them, and words each mismatch as a built-in rule would (wording.go).
// [Policy.CheckCall] does the same for an action whose profile a call overrides.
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
	// Notes are the parts that cannot do what they say, and are not refused since an earlier release took them.
	Notes []source.Problem

	name          string
	when, require []*constraint
	conditions    string // when, in words
}

// A constraint is the schema of one key of the action.
type constraint struct {
	key    *format.Key
	schema *inputschema.Schema
	// argumentKeys are those that a schema of `arguments` asks about.
	argumentKeys []*format.Key
	// limitsText says that a text which fits may no longer fit once a variable in it has its value.
	limitsText bool
	// asksForText says that a text which does not fit may fit then.
	asksForText bool
	// forgetsNull says that the schema is about text, and has nothing to rule out a key that is not set.
	forgetsNull bool
	// validators keep what they have compiled, and each serves one goroutine at a time.
	validators sync.Pool
}

func newConstraint(key *format.Key, schema *inputschema.Schema) *constraint {
	c := &constraint{key: key, schema: schema}
	c.limitsText = hasKeyword(schema, "pattern", "maxLength", "not", "if", "oneOf")
	c.asksForText = hasKeyword(schema, "const", "enum", "minLength")
	c.forgetsNull = hasKeyword(schema, "pattern", "minLength", "maxLength") && !hasKeyword(schema, "type", "not")
	for _, argumentKey := range format.ArgumentKeys {
		if key == format.Arguments && asksAbout(schema, argumentKey.Name) {
			c.argumentKeys = append(c.argumentKeys, argumentKey)
		}
	}
	return c
}

func (c *constraint) withValidator(use func(*validate.Validator)) {
	validator, pooled := c.validators.Get().(*validate.Validator)
	if !pooled {
		validator = validate.New(c.schema)
	}
	use(validator)
	c.validators.Put(validator)
}

// Verdict is what a policy finds.
type Verdict struct {
	// Problems are the values that break the policy, and Notes say which ones it could not judge.
	Problems, Notes []source.Problem
	// Undecided are the notes that leave it open whether the policy is met. The others are about a text that was
	// judged as it is written.
	Undecided []source.Problem
	// MayNotApply says that they are about the conditions, and that the action may well break the policy.
	MayNotApply bool
}

// A subject is what a policy judges: an action, with the profile of a call if that is set.
type subject struct {
	file    *loader.File // nil if the action is not known
	profile *yamltree.Node
}

func (s subject) isOverridden(key *format.Key) bool {
	return s.profile != nil && key == format.AutomationProfile
}

// value returns a constraint's key as it loads. One that is not known has the kind Invalid.
func (s subject) value(c *constraint) *yamltree.Node {
	switch {
	case s.isOverridden(c.key):
		return s.profile
	case s.file == nil:
		return &yamltree.Node{}
	}
	return c.instance(s.file, s.file.Top, c.key)
}

// Check judges a file. It skips a value that does not load, since another rule reports that.
func (p *Policy) Check(f *loader.File) Verdict {
	if f.Top == nil {
		return Verdict{}
	}
	return p.judge(subject{file: f})
}

func (p *Policy) judge(s subject) (verdict Verdict) {
	var doubts []source.Problem // about whether the policy applies
	for _, c := range p.when {
		node := s.value(c)
		var fits bool
		var err error
		c.withValidator(func(v *validate.Validator) { fits, err = v.Fits(c.schema.Root, node) })
		if err != nil {
			return Verdict{Problems: []source.Problem{unchecked(c, node, err)}}
		}
		if !fits && !node.Any((*yamltree.Node).IsNaN) { // no schema takes a NaN, which must not turn the policy off
			notes := p.notes(s, c, node, true)
			if notes == nil {
				return Verdict{}
			}
			doubts = append(doubts, notes...)
		}
	}
	for _, c := range p.require {
		node := s.value(c)
		problems := p.checkKey(s, c, node)
		textMatters := c.limitsText || c.asksForText && len(problems) > 0
		verdict.Problems = append(verdict.Problems, problems...)
		if notes := p.notes(s, c, node, textMatters); notes != nil {
			verdict.Notes = append(verdict.Notes, notes...)
			verdict.Undecided = append(verdict.Undecided, p.notes(s, c, node, false)...)
		}
	}
	if doubts != nil && len(verdict.Problems)+len(verdict.Notes) > 0 { // otherwise it is met, whether it applies or not
		return Verdict{Notes: doubts, Undecided: doubts, MayNotApply: true}
	}
	return verdict
}

func (p *Policy) checkKey(s subject, c *constraint, node *yamltree.Node) (problems []source.Problem) {
	var mismatches []validate.Mismatch
	var err error
	c.withValidator(func(v *validate.Validator) { mismatches, err = v.Mismatches(node) })
	if err != nil {
		return []source.Problem{unchecked(c, node, err)}
	}
	for _, m := range mismatches {
		problems = append(problems, p.word(s, c, m))
	}
	// A value that fails two keywords is one mistake, and so is one that several arguments share.
	slices.SortStableFunc(problems, compareProblems)
	isSame := func(a, b source.Problem) bool { return a.Span == b.Span && a.Subject == b.Subject }
	return slices.CompactFunc(problems, isSame)
}

func unchecked(c *constraint, node *yamltree.Node, err error) source.Problem {
	reason := validate.Clause(strings.Replace(err.Error(), "inputs_schema", "its schema", 1))
	return source.Problem{
		Span: node.Span, Subject: c.key.Name,
		Cause: "The policy cannot be checked on " + message.Quote(c.key.Name) + ": " + reason,
		Help:  "Simplify the policy",
	}
}

// Schemas are what a policy asks of the action's keys.
type Schemas map[*format.Key]*inputschema.Schema

// When returns the conditions under which the policy applies.
func (p *Policy) When() Schemas { return schemasOf(p.when) }

// Require returns what the policy asks of an action that it applies to.
func (p *Policy) Require() Schemas { return schemasOf(p.require) }

func schemasOf(constraints []*constraint) Schemas {
	schemas := Schemas{}
	for _, c := range constraints {
		schemas[c.key] = c.schema
	}
	return schemas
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
