package compat

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
)

// placeholders finds the one change of prose that breaks calls: a new placeholder that nothing fills in
// unless the call passes it.
func (c *comparison) placeholders() {
	// These need no finding: every call that worked gave them a value, or another change accounts for them.
	settled := map[string]bool{}
	for _, placeholder := range python.Placeholders(c.before.Description + "\n" + c.before.DefinitionOfDone) {
		settled[placeholder.Name] = true
	}
	for _, argument := range c.before.Arguments {
		settled[argument.Name] = settled[argument.Name] || argument.Required || argument.Default != nil
	}
	for _, change := range c.changes {
		settled[change.RenamedTo] = true
	}
	declared := map[string]bool{}
	for _, argument := range c.after.Arguments {
		declared[argument.Name] = true
		settled[argument.Name] = settled[argument.Name] || argument.Required || argument.Default != nil
	}
	templates := map[*format.Key]string{format.Description: c.after.Description, format.DefinitionOfDone: c.after.DefinitionOfDone}
	for _, key := range []*format.Key{format.Description, format.DefinitionOfDone} {
		for _, placeholder := range python.Placeholders(templates[key]) {
			name := placeholder.Name
			isVariable := placeholder.Braced && name == strings.ToUpper(name) && !declared[name]
			if settled[name] || isVariable {
				continue
			}
			settled[name] = true
			change := Change{
				Kind: Breaking, Path: []any{key.Name}, Subject: "$" + name, Argument: name,
				Cause: message.Quote(key.Name) + " now uses the argument " + message.Quote(name) + ", which has no default, so a call that leaves it out fails",
				Help:  "Give the argument a default",
			}
			if !declared[name] {
				change.Cause = message.Quote(key.Name) + " now has the placeholder " + message.Quote("$"+name) + ", which is not an argument, so every call fails"
				change.Help = "Declare the argument with a default, or write $$ for a dollar sign"
			}
			c.changes = append(c.changes, change)
		}
	}
}
