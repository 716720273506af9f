package rules

import (
	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/schema"
)

// What breaking-change and loosened-safety share.

// versions returns an action before and after its change, or nils unless it loads on both sides.
func versions(p *lint.ProjectPass) (before, after *schema.Action) {
	old, current := p.Facts.Change.Before.Definition(), p.Facts.Definition()
	if p.Facts.Change.Removed || old == nil || current == nil || old.Action == nil || current.Action == nil {
		return nil, nil
	}
	return old.Action, current.Action
}

// reportChange adds to a problem's help how to accept it, or that it was accepted.
func reportChange(p *lint.ProjectPass, problem lint.Problem) {
	if p.Facts.Change.Accepted {
		problem.Help = "This change was accepted as intended"
	} else {
		name := p.Facts.Name
		problem.Help = message.Sentences(problem.Help, "If it is intended, end a commit message with 'Action-Change: "+name+" REASON'")
	}
	p.Open().Report(problem)
}

func problemOf(p *lint.ProjectPass, change compat.Change) lint.Problem {
	return lint.Problem{Span: p.Open().SpanAt(change.Path), Subject: change.Subject, Cause: change.Cause, Help: change.Help}
}
