package compat

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
)

// placeholders finds the one change of prose that breaks calls: a new placeholder that nothing fills in
// unless the call passes it. It adds the concern to the edit of that prose.
func (c *comparison) placeholders(renamed map[int]int) {
	if !c.before.hasAllArguments() || !c.after.hasAllArguments() {
		return
	}
	settled := c.settledNames(renamed)
	declared := setOf(each(c.after.arguments, argument.name))
	for i, edit := range c.edits {
		key := format.ActionKeys.Lookup(edit.Key)
		if key == nil || !key.Templated || !edit.IsProse {
			continue
		}
		for _, placeholder := range python.Placeholders(c.after.top[key].shownText()) {
			name := placeholder.Name
			if !settled[name] && !isVariable(placeholder, declared) {
				settled[name] = true
				c.edits[i].Concerns = append(c.edits[i].Concerns, judgePlaceholder(key, name, declared[name])...)
			}
		}
	}
}

func isVariable(placeholder python.Placeholder, declared map[string]bool) bool {
	return placeholder.Braced && loader.IsCapitals(placeholder.Name) && !declared[placeholder.Name]
}

func (v version) hasAllArguments() bool {
	return v.brokenArguments == 0 && !v.top[format.Arguments].isBroken
}

// settledNames returns the placeholders that need no concern: every call that worked gave them a value,
// or another concern accounts for them.
func (c *comparison) settledNames(renamed map[int]int) map[string]bool {
	settled := map[string]bool{}
	declared := setOf(each(c.before.arguments, argument.name))
	for _, key := range (format.Table{format.Description, format.DefinitionOfDone}) {
		for _, placeholder := range python.Placeholders(c.before.top[key].shownText()) {
			if !isVariable(placeholder, declared) {
				settled[placeholder.Name] = true
			}
		}
	}
	for _, a := range slices.Concat(c.before.arguments, c.after.arguments) {
		if a.fields[format.Required].data != false || a.fields[format.Default].data != nil {
			settled[a.name()] = true
		}
	}
	for _, j := range renamed {
		settled[c.after.arguments[j].name()] = true
	}
	return settled
}

func judgePlaceholder(key *format.Key, name string, isDeclared bool) []Concern {
	cause := " now has the placeholder " + message.Quote("$"+name) + ", which is not an argument, so every call fails"
	help := "Declare the argument with a default, or write $$ for a dollar sign"
	if isDeclared {
		cause = " now uses the argument " + message.Quote(name) +
			", which has no default, so a call that leaves it out fails"
		help = "Give the argument a default"
	}
	concerns := concern(Breaking, message.Quote(key.Name)+cause, help)
	concerns[0].Argument = name
	return about(concerns, "$"+name, isDeclared, key.Name)
}
