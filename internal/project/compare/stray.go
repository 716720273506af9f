package compare

import (
	"fmt"
	"slices"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project/calls"
)

// This file judges the profiles that cannot be tied to a call.

const strayHelp = "Write the action's name and the profile in the call itself"

// markTied sets wasStray. Writing a stray profile into its call is what we advise, so it must not be a finding.
func markTied(p pairing[*call]) {
	tied := pairing[*call]{news: slices.Clone(p.news)}
	tied.olds = slices.DeleteFunc(slices.Clone(p.olds), func(old *call) bool { return old.action != "" })
	for _, pair := range p.pairs {
		old, new := pair[0], pair[1]
		// A looser profile than its own variable had was meant for another call.
		if old.profile == unknownValue && !isLooserThanAll(new.profile, old.ownValues) {
			tied.news = append(tied.news, new)
		}
	}
	tied.by(func(c *call) string { return fmt.Sprintln(c.in.Path, c.profile) })
	for _, pair := range tied.pairs {
		pair[1].wasStray = true
	}
}

// valuesAmong returns the profiles that a file gives to variables, each once: all, and those of each variable.
func valuesAmong(strays []calls.Stray) (all []string, byVariable map[string][]string) {
	byVariable = map[string][]string{}
	for _, stray := range strays {
		if stray.Variable != "" {
			all = append(all, stray.Text)
			byVariable[stray.Variable] = append(byVariable[stray.Variable], stray.Text)
		}
	}
	for variable, values := range byVariable {
		byVariable[variable] = order.Unique(values)
	}
	return order.Unique(all), byVariable
}

// loosensNothing reports whether a change of profile keeps all its oversight.
func loosensNothing(was, is string) bool {
	isLooser, _ := compat.ProfileChange(was, is)
	return !isLooser
}

// isLooserThanAll reports whether there are old profiles, and a new one has less oversight than each.
func isLooserThanAll(is string, olds []string) bool {
	isAsLoose := func(was string) bool { return loosensNothing(was, is) }
	return olds != nil && !slices.ContainsFunc(olds, isAsLoose)
}
