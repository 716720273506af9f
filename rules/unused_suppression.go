package rules

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

var unusedSuppression = &lint.Rule{
	ID: "unused-suppression", Severity: lint.Warning, Traits: lint.JudgesSuppressions,
	Doc: lint.Doc{
		Summary: "An ignore comment that silences nothing, or names no known rule",
		Why: "A stale comment would hide the next real finding in its place. " +
			"A comment for a rule that is turned off, for `duplicate-name`, or on a value that has a `${VAR}`, is left alone, since another run may need it.",
		Bad:  "read_only: true # actionlint: ignore[camel-case-key]",
		Good: "read_only: true",
		Fix: "Safe: removes the comment, or the rule from its list. It is unsafe while the file does not load, since an error can hide the finding, " +
			"and where the comment misspells a rule that has a finding in the file.",
	},
	Check: func(p *lint.Pass) {
		if p.Top == nil || len(p.Suppressions) == 0 {
			return
		}
		safe := p.Loads()
		variables := variableOffsets(p)
		for _, s := range p.Suppressions {
			isNeeded := func(rule *lint.SuppressedRule) bool {
				return mayBeNeeded(p, rule) || dependsOnEnv(p, s, rule.ID, variables)
			}
			unused := slices.DeleteFunc(slices.Clone(s.Rules), isNeeded)
			if len(unused) == len(s.Rules) {
				d := unusedComment(p, s)
				d.Fixes = []lint.Fix{{Title: "Remove the comment", Safe: safe && !isMistyped(p, s), Edits: []source.Edit{{Span: commentRemoval(p.YAML.Source, s)}}}}
				if len(s.Rules) == 1 {
					d.Fixes = append(correctRuleID(p, s.Rules[0]), d.Fixes...)
				}
				p.Report(d)
				continue
			}
			for i, rule := range s.Rules {
				if !isNeeded(rule) {
					d := unusedRule(p, rule)
					d.Fixes = correctRuleID(p, rule)
					d.Fixes = append(d.Fixes, lint.Fix{
						Title: "Remove " + message.Quote(rule.ID), Safe: safe && d.Fixes == nil, Edits: []source.Edit{{Span: ruleRemoval(s, i)}},
					})
					p.Report(d)
				}
			}
		}
	},
}

func mayBeNeeded(p *lint.Pass, named *lint.SuppressedRule) bool {
	rule := p.Linter().Rule(named.ID)
	return named.Used || rule != nil && (rule.Has(lint.JudgesSuppressions) || dependsOnOtherFiles(p, rule) || p.Settings.Rules[rule.ID] == lint.Off)
}

// isMistyped reports whether a comment was likely meant for a finding that the file has.
func isMistyped(p *lint.Pass, s *lint.Suppression) bool {
	if len(s.Rules) == 0 {
		return slices.ContainsFunc(strings.FieldsFunc(s.Span.In(p.YAML.Source), func(r rune) bool { return r != '-' && !unicode.IsLetter(r) }), p.HasFound)
	}
	return slices.ContainsFunc(s.Rules, func(rule *lint.SuppressedRule) bool { return correctRuleID(p, rule) != nil })
}

func correctRuleID(p *lint.Pass, rule *lint.SuppressedRule) []lint.Fix {
	meant, ok := message.Meant(rule.ID, p.Linter().RuleIDs())
	if !ok || meant == rule.ID || !p.HasFound(meant) {
		return nil
	}
	return unsafeFix("Replace with "+message.Quote(meant), []source.Edit{{Span: rule.Span, Text: meant}})
}

func unusedComment(p *lint.Pass, s *lint.Suppression) lint.Problem {
	d := lint.Problem{Cause: "This ignore comment names no rule", Help: "Write '# actionlint: ignore[rule]', or remove it"}
	for i, rule := range s.Rules {
		if i == 0 || p.Linter().Rule(rule.ID) == nil {
			d = unusedRule(p, rule)
		}
	}
	d.Span = s.Span
	return d
}

func unusedRule(p *lint.Pass, rule *lint.SuppressedRule) lint.Problem {
	if p.Linter().Rule(rule.ID) != nil {
		return lint.Problem{Span: rule.Span, Subject: rule.ID, Cause: "There is no " + message.Quote(rule.ID) + " finding here to ignore", Help: "Remove it"}
	}
	d := lint.Problem{Span: rule.Span, Subject: rule.ID, Cause: "Unknown rule " + message.Quote(rule.ID), Help: "'actionlint explain' lists the rules"}
	if meant, ok := message.Meant(rule.ID, p.Linter().RuleIDs()); ok {
		d.Help = message.DidYouMean(meant)
	}
	return d
}

// commentRemoval takes the spaces before the comment, and its line if that is left empty.
func commentRemoval(text string, s *lint.Suppression) source.Span {
	if s.Span.End < s.Comment.End { // another comment shares the line
		return source.Span{Start: s.Span.Start, End: s.Span.End + 1}
	}
	if source.StartsLine(text, s.Span.Start) && s.Span.End == source.LineEnd(text, s.Span.End) {
		return source.Span{Start: source.LineStart(text, s.Span.Start), End: source.NextLine(text, s.Span.End)}
	}
	return source.Span{Start: len(strings.TrimRight(text[:s.Span.Start], " ")), End: s.Span.End}
}

func ruleRemoval(s *lint.Suppression, i int) source.Span {
	if i == len(s.Rules)-1 {
		return source.Span{Start: s.Rules[i-1].Span.End, End: s.Rules[i].Span.End}
	}
	return source.Span{Start: s.Rules[i].Span.Start, End: s.Rules[i+1].Span.Start}
}
