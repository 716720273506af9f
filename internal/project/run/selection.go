package run

import (
	"errors"
	"slices"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// RulesWith returns the linter's rules and then the configs' policies. Of two policies with one name it has the first,
// and a policy takes the place of a built-in rule with its name.
func RulesWith(linter *lint.Linter, configs ...*config.Config) []*lint.Rule {
	rules := slices.Clone(linter.Rules())
	for _, c := range configs {
		for _, policy := range c.Policies() {
			builtIn := linter.Rule(policy.ID)
			rules = slices.DeleteFunc(rules, func(rule *lint.Rule) bool { return rule == builtIn })
			if lint.Find(rules, policy.ID) == nil {
				rules = append(rules, policy)
			}
		}
	}
	return rules
}

// selecting returns the run's linter, limited to the rules that the options choose from known.
func (r *runner) selecting(known []*lint.Rule) (*lint.Linter, error) {
	if len(r.Select)+len(r.Ignore) == 0 {
		return r.Linter, nil
	}
	ids := lint.New(known, nil).RuleIDs()
	for _, id := range slices.Concat(r.Select, r.Ignore) {
		if !slices.Contains(ids, id) {
			return nil, UnknownRule(id, ids)
		}
	}
	linter := *r.Linter
	linter.Selects = func(id string) bool {
		return (len(r.Select) == 0 || slices.Contains(r.Select, id)) && !slices.Contains(r.Ignore, id)
	}
	return &linter, nil
}

// UnknownRule returns the error for a rule's name that is not among ids.
func UnknownRule(id string, ids []string) error {
	help := "'actionlint explain' lists the rules"
	if meant, ok := message.Meant(id, ids); ok {
		help = message.DidYouMean(meant)
	}
	return errors.New(message.Sentences("unknown rule "+message.Quote(id), help))
}

// selectionNotes says which selected rules can find nothing in this run.
func (r *runner) selectionNotes(known []*lint.Rule, places []*discover.Place) (notes []source.Note) {
	isCaller := func(place *discover.Place) bool { return place.Calls != discover.Nothing }
	for _, rule := range known {
		isOn := func(place *discover.Place) bool {
			settings := place.Settings()
			return settings.Level(rule) != 0
		}
		switch {
		case !slices.Contains(r.Select, rule.ID):
		case rule.Has(lint.AboutChange): // the base may have it on
			if r.Against == "" {
				notes = append(notes, source.Note{Text: rule.ID + " finds nothing without --against REF"})
			}
		case rule.Doc.Script && !slices.ContainsFunc(places, isCaller):
			notes = append(notes, source.Note{Text: rule.ID + " finds nothing, since the run has no callers"})
		case len(places) > 0 && !slices.ContainsFunc(places, isOn):
			notes = append(notes, source.Note{Text: rule.ID + " finds nothing, since it is off for these files"})
		}
	}
	return notes
}
