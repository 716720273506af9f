package rules

import (
	"iter"
	"slices"
	"sync"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/plan"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/schema"
)

var breakingChange = &lint.Rule{
	ID: "breaking-change", Severity: lint.Warning, Traits: lint.AboutChange,
	Doc: lint.Doc{
		Summary: "With `--against`: a call that worked before now fails, or silently gets another value",
		Why: "Scripts, schedules and people start an action by its name and its arguments, and nothing tells them when those change. " +
			"Accept an intended change with `--accept NAME`, or with the commit trailer `Action-Change: NAME reason`.",
		Before: "arguments:\n  - name: region",
		Bad:    "arguments:\n  - name: region\n    required: true",
		Good:   "arguments:\n  - name: region\n  - name: zone",
	},
	CheckProject: func(p *lint.ProjectPass) {
		if p.Facts.Change.Removed || p.Facts.Change.Before.Name != p.Facts.Name {
			checkLostName(p)
		}
		before, after := versions(p)
		if before == nil {
			return
		}
		effects := sync.OnceValue(func() []callEffect { return effectsOnCalls(p, before, after) })
		for _, change := range compat.Compare(before, after) {
			if change.Kind != compat.Breaking {
				continue
			}
			problem := problemOf(p, change)
			for _, effect := range effects() {
				if len(problem.Related) < mostBroken && effect.isBrokenBy(change) {
					problem.Related = append(problem.Related, effect.place)
				}
			}
			reportChange(p, problem)
		}
	},
}

// mostBroken is how many calls or actions one finding lists.
const mostBroken = 100

// checkLostName reports an action, actor or profile that was removed or renamed, unless nothing could use it.
func checkLostName(p *lint.ProjectPass) {
	old, isRemoved := p.Facts.Change.Before, p.Facts.Change.Removed
	was, is := old.Definition(), p.Facts.Definition()
	if was == nil || is == nil {
		return
	}
	problem := lint.Problem{Span: is.Span, Subject: old.Name}
	effect := ", so every call of it fails"
	switch {
	case old.Kind != index.Action:
		effect, problem.Related = ", and an action still names it", placesNaming(p.Index, old)
		if problem.Related == nil {
			return
		}
	case was.Action == nil || is.Action == nil || was.Action.State == schema.Archived:
		return
	default:
		for place := range callsOf(p.Index, old.Name) {
			problem.Related = append(problem.Related, place)
		}
	}
	problem.Related = problem.Related[:min(len(problem.Related), mostBroken)]
	subject := "The " + old.Kind.String() + " " + message.Quote(old.Name)
	problem.Cause, problem.Help = subject+" was renamed to "+message.Quote(p.Facts.Name)+effect, "Keep the old name until nothing uses it"
	if isRemoved {
		problem.Span, problem.Cause, problem.Help = is.File.Index().Line(1), subject+" was removed"+effect, "Keep it until nothing uses it"
	}
	reportChange(p, problem)
}

func placesNaming(project *index.Index, lost *index.Facts) (places []lint.Related) {
	for _, user := range project.Using(lost.Kind, lost.Name) {
		for _, use := range user.Uses {
			if use.Name() == lost.Name && len(places) < mostBroken && user.Definition() != nil {
				places = append(places, lint.Related{File: user.Definition().File, Span: user.Definition().Uses[use.Key], Message: "named here"})
			}
		}
	}
	return places
}

// callsOf yields the place of each call of an action, with the call.
func callsOf(project *index.Index, action string) iter.Seq2[lint.Related, plan.Call] {
	exists := func(name string) bool { return name == action || project.Defining(index.Action, name) != nil }
	return func(yield func(lint.Related, plan.Call) bool) {
		for _, caller := range project.Calling(action) {
			for call, name := range callsAmong(caller, exists) {
				place := lint.Related{File: caller.Script.Source, Span: name.Span, Message: "this call breaks"}
				if name.Text == action && !yield(place, call.Plan(name)) {
					return
				}
			}
		}
	}
}

// callEffect is what all the changes to an action do to one call.
type callEffect struct {
	place lint.Related
	call  plan.Call
	// failing has the arguments that are refused now, and were not before.
	failing map[string]bool
}

func effectsOnCalls(p *lint.ProjectPass, before, after *schema.Action) (effects []callEffect) {
	for place, call := range callsOf(p.Index, p.Facts.Name) {
		effect := callEffect{place, call, map[string]bool{}}
		for _, problem := range plan.New(after, call).Problems {
			effect.failing[problem.Subject] = true
		}
		for _, problem := range plan.New(before, call).Problems {
			delete(effect.failing, problem.Subject)
		}
		effects = append(effects, effect)
	}
	return effects
}

func (e callEffect) isBrokenBy(change compat.Change) bool {
	switch key := change.Path[len(change.Path)-1]; {
	case key == format.State.Name || key == format.Reusable.Name:
		return true
	case change.Argument == "":
		return e.failing[change.Subject]
	case key == format.Default.Name:
		return !slices.ContainsFunc(e.call.Args, func(arg plan.Arg) bool { return arg.Name == change.Argument || arg.Name == change.RenamedTo })
	}
	return e.failing[change.Argument] || change.RenamedTo != "" && e.failing[change.RenamedTo]
}
