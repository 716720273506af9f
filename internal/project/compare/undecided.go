package compare

import (
	"slices"
	"strings"
	"sync"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/action/policy"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// This file finds the guards that a change keeps from judging an action, by a variable that has no value.

// ownGuard is a policy, or the list of actors.
type ownGuard struct {
	// id is that of its rule. key and label are those of its edit, and name is what a sentence calls it.
	id, key, label, name string
	check                func(*loader.File) policy.Verdict
}

// judgeUndecided reports each key that a guard could judge on the base, and cannot now.
// It is the same whether the action gained the variable, or the config lost its value.
func (c *comparer) judgeUndecided(change *Change) {
	wasAction := change.Kind == index.Action && change.old != nil && change.old.err == nil
	if !wasAction || !strings.Contains(change.new.text, "${") {
		return
	}
	guards := c.lastingGuards(change)
	if len(guards) == 0 {
		return
	}
	after := c.load(change.new)
	// Most texts have only placeholders, and then the old version is not needed.
	loadOld := sync.OnceValue(func() *loader.File { return c.load(change.old) })
	isReported := map[source.Span]bool{} // a value that cannot be judged needs one finding
	for finding := range change.Findings() {
		isReported[finding.Span] = isReported[finding.Span] || finding.Risk == compat.Unchecked
	}
	for _, guard := range guards {
		verdict := guard.check(after)
		if verdict.Undecided == nil || loadOld().Top == nil {
			continue
		}
		for _, value := range c.newlyUndecided(guard, verdict, change.old, loadOld(), after) {
			if !isReported[value.span] {
				isReported[value.span] = true
				c.reportUndecided(change, guard, value)
			}
		}
	}
}

// undecidedValue is a value of an action on which a guard has no verdict.
type undecidedValue struct {
	key, written string
	span         source.Span
}

func undecidedAt(span source.Span, key string, file *loader.File) *undecidedValue {
	return &undecidedValue{key, strings.Trim(span.In(file.YAML.Source), `"'`), span}
}

// newlyUndecided returns the values on which a guard's verdict waits, but for those that it did not judge before.
func (c *comparer) newlyUndecided(
	guard ownGuard, verdict policy.Verdict, old *version, before, after *loader.File,
) []*undecidedValue {
	var p pairing[*undecidedValue]
	for _, value := range verdict.Undecided {
		p.news = append(p.news, undecidedAt(value.Span, value.Subject, after))
	}
	// An old variable in 'when' comes to matter once the action no longer meets the policy anyway.
	if verdict.MayNotApply && guard.check(before).Undecided == nil && !hasRefusedValue(before) {
		return p.news
	}
	p.olds = c.undecidedIn(old, before, guard.id)
	p.by(func(v *undecidedValue) string { return v.key + " " + v.written })
	p.by(func(v *undecidedValue) string { return v.key })
	return p.news
}

func hasRefusedValue(file *loader.File) bool {
	return slices.ContainsFunc(file.Values, func(v *loader.Value) bool {
		return !v.Loads() && v.Verdict != loader.NeedsEnv
	})
}

// undecidedIn returns the values of an old version that a guard could not judge, or was told to ignore.
func (c *comparer) undecidedIn(old *version, file *loader.File, id string) (values []*undecidedValue) {
	isExempt := map[source.Span]bool{}
	for _, d := range c.silenced(old, old.place.Settings()) {
		isExempt[d.Span] = isExempt[d.Span] || d.Rule.ID == id
	}
	for _, v := range file.Values {
		isUnknown := !v.Loads() || v.Secret || strings.Contains(v.Text, "${")
		if isUnknown || isExempt[v.Span()] {
			values = append(values, undecidedAt(v.Span(), v.Key.Name, file))
		}
	}
	return values
}

// lastingGuards returns the guards that an action is held to on both sides.
func (c *comparer) lastingGuards(change *Change) (guards []ownGuard) {
	before := change.old.place.Settings().OfAction()
	after := change.new.place.Settings().OfAction()
	if after.Lists(index.Actor) {
		guards = append(guards, actorsGuard(after.Actors))
	}
	for _, rule := range after.Own {
		if own := change.new.place.Config.PolicyDefinitions()[rule.ID].Policy; own != nil {
			label := "policy " + message.Quote(rule.ID)
			guards = append(guards, ownGuard{
				id: rule.ID, key: "policies." + rule.ID, label: label, name: "the " + label, check: own.Check,
			})
		}
	}
	return slices.DeleteFunc(guards, func(guard ownGuard) bool {
		was, is := c.guardLevels(guard.id, before, after)
		return min(was, is) <= lint.Info || lint.IgnoresInWholeFile(change.old.text, guard.id)
	})
}

func actorsGuard(allowed []string) ownGuard {
	check := func(file *loader.File) (verdict policy.Verdict) {
		for _, v := range file.Values {
			isUnknown := v.Verdict == loader.NeedsEnv || v.Secret
			if v.Key.IsActor() && isUnknown && !allowsAnyValue(allowed, v.Node.Text) {
				verdict.Undecided = append(verdict.Undecided, source.Problem{Span: v.Span(), Subject: v.Key.Name})
			}
		}
		return verdict
	}
	return ownGuard{
		id: "unknown-actor", key: "allowed.actors", label: "allowed actors", name: "the config's 'actors'",
		check: check,
	}
}

// allowsAnyValue is true of local/* and local/${ACTOR}, and of */* and ${ACTOR}.
func allowsAnyValue(allowed []string, name string) bool {
	if !strings.Contains(name, "/") {
		name += "/" + name
	}
	return config.Allows(allowed, name)
}

func (c *comparer) reportUndecided(change *Change, guard ownGuard, value *undecidedValue) {
	edit := change.edit(guard.key, guard.label)
	edit.Before = "checked"
	edit.After = "cannot be checked"
	c.report(change, edit, compat.Concern{
		Risk: compat.Unchecked, Subject: guard.id + " " + value.key, State: value.written,
		Cause: message.Quote(value.key) + " can no longer be checked against " + guard.name +
			", since it has a variable that is secret or has no value",
		Help: "Write the value out, or have the change reviewed. A variable that is no secret can be set under 'env'",
	}, value.span)
}
