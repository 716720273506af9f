package rules

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

var unusedSuppression = &lint.Rule{
	ID: "unused-suppression", Severity: lint.Warning, Traits: lint.JudgesSuppressions,
	Doc: lint.Doc{
		Summary: "An ignore comment that silences nothing, or names no known rule",
		Why: "A stale comment would hide the next real finding in its place. " +
			"A comment for a rule that is turned off or could not judge the file, for `duplicate-name`, " +
			"or on a value that has a `${VAR}`, is left alone, since another run may need it. " +
			"In block text it is no comment at all. There one that names a rule is reported, " +
			"except in backticks or `long_description`.",
		Bad:  "read_only: true # actionlint: ignore[camel-case-key]",
		Good: "read_only: true",
		Fix: "Safe: removes the comment, or the rule from its list. " +
			"It is unsafe while the file does not load, since an error can hide the finding, " +
			"and where the comment names or misspells a rule that has a finding elsewhere in the file. " +
			"With `--tracked` or `--config` it is also unsafe for a rule that a skipped config may need, " +
			"such as a policy or an unknown one.",
	},
	Check: func(p *lint.Pass) {
		checkCommentsInText(p)
		if p.Top == nil || len(p.Suppressions) == 0 {
			return
		}
		loads := p.Loads()
		variables := variableOffsets(p)
		for _, s := range p.Suppressions {
			isNeeded := func(rule *lint.SuppressedRule) bool {
				return mayBeNeeded(p, rule) || dependsOnEnv(p, s, rule.ID, variables)
			}
			if !slices.ContainsFunc(s.Rules, isNeeded) {
				p.Report(unusedComment(p, s, loads))
				continue
			}
			for i, rule := range s.Rules {
				if !isNeeded(rule) {
					d := unusedRule(p, rule)
					d.Fixes = append(correctRuleID(p, rule), lint.Fix{
						Title: "Remove " + message.Quote(rule.ID),
						Safe:  loads && !mayBeWanted(p, rule),
						Edits: overwrite(ruleRemoval(s, i), ""),
					})
					p.Report(d)
				}
			}
		}
	},
}

// checkCommentsInText reports an ignore comment that YAML reads as a part of a block scalar.
func checkCommentsInText(p *lint.Pass) {
	const comment = "# actionlint: ignore["
	for _, v := range p.Texts() {
		if !v.Node.IsBlockText() || v.Key == format.LongDescription { // which may document one
			continue
		}
		before, list, found := strings.Cut(v.Text, comment)
		at := len(before)
		mayBeComment := at == 0 || endsWith(before, " ", "\t", "\n")
		if found && mayBeComment && startsWith(list, p.Linter().RuleIDs()...) && !v.InCode(at) {
			p.Report(lint.Problem{
				Span:  p.Locate(v, at, at+len(comment)-len("[")),
				Cause: "In block text this is no comment, so it silences nothing and becomes a part of " + nameOf(v),
				Help:  "Move it to the line above the key. If it is meant as text, put it in backticks",
			})
		}
	}
}

// mayBeNeeded reports whether naming a rule silenced something, or could in a run with other files or levels.
func mayBeNeeded(p *lint.Pass, named *lint.SuppressedRule) bool {
	rule := p.Linter().Rule(named.ID)
	if named.Used || rule == nil {
		return named.Used
	}
	lacksAction := rule.Has(lint.NeedsAction) && !p.Loads()
	isUnjudged := p.Settings.Rules[rule.ID] == lint.Off || p.HasNoted(rule.ID) || lacksAction
	return isUnjudged || rule.Has(lint.JudgesSuppressions) || dependsOnOtherFiles(p, rule)
}

// mayBeWanted reports whether the author may miss a name that silences nothing, so that removing it is unsafe.
func mayBeWanted(p *lint.Pass, named *lint.SuppressedRule) bool {
	// A config that this run skips may define or redefine the name as a policy, or list the actors and profiles.
	rule := p.Linter().Rule(named.ID)
	isPolicy := lint.Find(p.Settings.Own, named.ID) != nil
	dependsOnConfig := rule == nil || isPolicy || rule.Has(lint.AcrossFiles)
	mayMissItsFinding := p.HasFound(named.ID) || correctRuleID(p, named) != nil
	return dependsOnConfig && p.Linter().SkipsConfigs || mayMissItsFinding
}

// isStale reports whether a comment that silences nothing can safely go.
func isStale(p *lint.Pass, s *lint.Suppression) bool {
	if len(s.Rules) == 0 { // it is malformed, and may be meant for a finding that the file has
		separatesIDs := func(r rune) bool { return r != '-' && !unicode.IsLetter(r) }
		return !slices.ContainsFunc(strings.FieldsFunc(s.Span.In(p.YAML.Source), separatesIDs), p.HasFound)
	}
	return !slices.ContainsFunc(s.Rules, func(rule *lint.SuppressedRule) bool { return mayBeWanted(p, rule) })
}

// correctRuleID offers to respell an ID, if it is near that of a rule with a finding in the file.
func correctRuleID(p *lint.Pass, rule *lint.SuppressedRule) []lint.Fix {
	meant, ok := message.Meant(rule.ID, p.Linter().RuleIDs())
	if !ok || meant == rule.ID || !p.HasFound(meant) {
		return nil
	}
	return replacement(meant, overwrite(rule.Span, meant))
}

// unusedComment returns the finding for a comment of which no part is needed. It names an unknown rule if there is one.
func unusedComment(p *lint.Pass, s *lint.Suppression, loads bool) lint.Problem {
	d := lint.Problem{
		Cause: "This ignore comment names no rule",
		Help:  "Write '# actionlint: ignore[rule]', or remove it",
	}
	for i, rule := range s.Rules {
		if i == 0 || p.Linter().Rule(rule.ID) == nil {
			d = unusedRule(p, rule)
		}
	}
	d.Span = s.Span
	if len(s.Rules) == 1 {
		d.Fixes = correctRuleID(p, s.Rules[0])
	}
	d.Fixes = append(d.Fixes, lint.Fix{
		Title: "Remove the comment",
		Safe:  loads && isStale(p, s),
		Edits: overwrite(commentRemoval(p.YAML.Source, s), ""),
	})
	return d
}

// unusedRule returns the finding for one name in a comment's list.
func unusedRule(p *lint.Pass, rule *lint.SuppressedRule) lint.Problem {
	id := message.Quote(rule.ID)
	d := lint.Problem{
		Span: rule.Span, Subject: rule.ID,
		Cause: "Unknown rule " + id,
		Help:  "'actionlint explain' lists the rules",
	}
	if p.Linter().Rule(rule.ID) != nil {
		d.Cause = "There is no " + id + " finding here to ignore"
		d.Help = "Remove it"
		if p.HasFound(rule.ID) {
			d.Help = "Remove it, or move it to the line of the finding that it is meant for"
		}
	} else if meant, ok := message.Meant(rule.ID, p.Linter().RuleIDs()); ok {
		d.Help = message.DidYouMean(meant)
	}
	return d
}

// commentRemoval returns what to delete with a comment: the spaces before it, and its line if that is left empty.
func commentRemoval(text string, s *lint.Suppression) source.Span {
	if s.Span.End < s.Comment.End { // another comment shares the line
		return between(s.Span.Start, s.Span.End+1)
	}
	if source.StartsLine(text, s.Span.Start) && s.Span.End == source.LineEnd(text, s.Span.End) {
		return between(source.LineStart(text, s.Span.Start), source.NextLine(text, s.Span.End))
	}
	return between(len(strings.TrimRight(text[:s.Span.Start], " ")), s.Span.End)
}

// ruleRemoval returns a name in a comment's list, with one of the commas beside it.
func ruleRemoval(s *lint.Suppression, i int) source.Span {
	if i == len(s.Rules)-1 {
		return between(s.Rules[i-1].Span.End, s.Rules[i].Span.End)
	}
	return between(s.Rules[i].Span.Start, s.Rules[i+1].Span.Start)
}
