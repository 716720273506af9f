package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema/validate"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

func (p *Policy) word(s subject, c *constraint, m validate.Mismatch) source.Problem {
	at := place{name: "The call's profile", subject: c.key.Name}
	if !s.isOverridden(c.key) {
		at = locate(s.file, c.key, m.Path())
	}
	if m.Rule == "must not be "+strings.TrimPrefix(m.Actual, ", but it is ") { // the value needs naming only once
		m.Actual = ""
	}
	problem := source.Problem{Span: m.Span, Subject: at.subject, Cause: at.name + " " + m.Rule + m.Actual, Help: m.Help}
	if at.unset != nil {
		problem.Cause = at.name + " " + m.Rule + whileUnset(at.unset, m.Rule)
		problem.Help = "Add " + message.Quote(at.unset.Name)
		problem.Fixes = addKey(s.file, at, c)
	}
	if s.profile != nil && !s.isOverridden(c.key) {
		problem.Cause = "With this profile, the action's " + validate.Clause(problem.Cause)
	}
	problem.Cause = message.Sentences(p.Message, problem.Cause)
	if p.Message == "" && len(p.when) > 0 {
		problem.Help = message.Sentences(problem.Help, "The policy applies because "+p.whyItApplies(s))
	}
	if m.Sought != "" {
		problem.Subject += ": " + m.Sought
	}
	return problem
}

// whyItApplies words the policy's conditions. If the action meets one only because the key is not set
// (null fits any pattern), it says that instead.
func (p *Policy) whyItApplies(s subject) string {
	for _, c := range p.when {
		if c.forgetsNull && s.value(c).Kind == yamltree.Null {
			return message.Quote(c.key.Name) + " is not set, and its condition has no 'type: string' to rule that out"
		}
	}
	return p.conditions
}

// whileUnset says what a key is while the file does not set it, unless the rule has said so.
func whileUnset(key *format.Key, rule string) string {
	switch {
	case rule == "must be set":
		return ""
	case slices.Contains([]string{"null", `""`, "[]", ""}, key.Default):
		return ", but it is not set"
	}
	return ", but it defaults to " + strings.ReplaceAll(key.Default, `"`, "'")
}

// addKey offers to add an absent key: with each value that the policy names, or else with a place to type one.
func addKey(f *loader.File, at place, c *constraint) (fixes []source.Fix) {
	if at.object.Field(at.unset) != nil || at.object.Node.Alias != nil {
		return nil
	}
	values := c.choices()
	if len(values) == 0 || at.object != f.Top {
		values = []string{""}
	}
	editor := yamledit.New(f.YAML)
	for _, value := range values {
		field := yamledit.Field{Key: at.unset.Name, Value: value}
		fixes = append(fixes, source.Fix{
			Title: "Add " + message.Quote(strings.TrimSpace(field.Key+": "+value)), Manual: true,
			Edits: editor.AddField(at.object.Node, len(at.object.Node.Pairs)-1, field),
		})
	}
	return fixes
}

// choices returns, as YAML, the first few scalars that the constraint lists as its const or its enum.
func (c *constraint) choices() (values []string) {
	const most = 5
	var nodes []*yamltree.Node
	if constant := c.schema.Root.Value("const"); constant != nil {
		nodes = append(nodes, constant)
	} else if enum := c.schema.Root.Value("enum"); enum != nil {
		nodes = enum.Items
	}
	for _, node := range nodes[:min(len(nodes), most)] {
		switch node.Kind {
		case yamltree.String:
			values = append(values, yamledit.Scalar(node.Text, true))
		case yamltree.Bool:
			values = append(values, strconv.FormatBool(node.Bool()))
		}
	}
	return values
}

// A place is a value of the action, as a finding names it.
type place struct {
	name string // at the start of a sentence
	// subject holds names and no positions, so it stays the same when a list is reordered.
	subject string
	object  *loader.Object // the action, or the argument, that has the value
	unset   *format.Key    // the key, if the file does not set it
}

// locate follows a path from a key of the action.
func locate(f *loader.File, key *format.Key, path []any) place {
	at := place{name: message.Quote(key.Name), subject: key.Name, object: f.Top}
	if len(path) > 0 && key == format.Arguments {
		at.object = f.Arguments[path[0].(int)]
		name := ""
		if v := at.object.Field(format.ArgumentName); v != nil {
			name = v.Text
		}
		at.subject += "." + name
		if len(path) == 1 {
			at.name = "The argument " + message.Quote(name)
			return at
		}
		field := path[1].(string)
		at.name = message.Quote(field) + " of the argument " + message.Quote(name)
		at.subject += "." + field
		key = format.ArgumentKeys.Lookup(field)
		path = path[2:]
	}
	switch v := at.object.Field(key); {
	case len(path) == 0:
		if v == nil || v.Node.Kind == yamltree.Null {
			at.unset = key
		}
	case key == format.InputsSchema:
		steps := make([]string, len(path))
		for i, step := range path {
			steps[i] = fmt.Sprint(step)
		}
		inner := strings.Join(steps, ".")
		at.name = message.Quote(inner) + " of " + at.name
		at.subject += "." + inner
	default:
		index := path[0].(int)
		at.name = "Item " + strconv.Itoa(index+1) + " of " + at.name
		if !v.Secret {
			at.subject += "." + v.Kept[index].Text
		}
	}
	return at
}

func compareProblems(a, b source.Problem) int {
	return cmp.Or(
		a.Span.Start-b.Span.Start, a.Span.End-b.Span.End,
		strings.Compare(a.Subject, b.Subject), strings.Compare(a.Cause, b.Cause),
	)
}
