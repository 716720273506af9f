package review

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/source"
)

// This file says what the change rules found in a block.

var riskNames = map[compat.Risk]string{
	compat.Breaking:  "Breaks calls",
	compat.Loosened:  "Less safe",
	compat.Weakened:  "Checks less",
	compat.Unchecked: "Not compared",
}

func verdictOf(change *compare.Change, edit *compare.Edit) string {
	var verdicts []string
	for _, f := range edit.Findings {
		text := verdict(change, f)
		if f.Acceptance == nil && speaksForItself(edit, f) {
			text += titled(": ", sentence(effectOf(f)))
		}
		verdicts = append(verdicts, text)
	}
	return strings.Join(order.Unique(verdicts), ", ")
}

func verdict(change *compare.Change, f *compare.Finding) string {
	risk := riskNames[f.Risk]
	if f.Risk == compat.Breaking && change.Kind == index.Profile {
		risk = "Breaks actions or calls"
	}
	if f.Risk == compat.Breaking && change.Kind == index.Actor {
		risk = "Breaks actions"
	}
	if f.Acceptance != nil {
		return "✅\u00a0" + risk + " (accepted)"
	}
	return "🔴\u00a0**" + risk + "**"
}

// effectOf returns the end of a finding's cause, which says why the edit matters. It is "" if there is no such end.
func effectOf(f *compare.Finding) string {
	match := effectClause().FindStringSubmatch(f.Cause)
	switch {
	case match == nil:
		return ""
	case match[1] == "which":
		return "it " + match[2]
	}
	return match[2]
}

// The quotes after the conjunction are in pairs, or it would be part of someone's text.
var effectClause = lazy.Pattern(`^.*, (so|which) ((?:[^']|'[^']*')*)$`)

// remarks returns what a block's table does not say: why an edit matters, where, and who accepted it.
func (p *page) remarks(b block) (lines []string) {
	var acceptances []string
	for _, edit := range b.Edits {
		for _, f := range edit.Findings {
			if isRemoval(b.Change, edit) {
				lines = append(lines, verdictOf(b.Change, edit)+".")
			} else if !speaksForItself(edit, f) {
				lines = append(lines, sentence(f.Cause)+"."+cureOf(f))
			}
			if line := acceptanceOf(f); line != "" && !slices.Contains(acceptances, line) {
				acceptances = append(acceptances, line)
			}
		}
	}
	if uses := p.places(b, usesOf); uses != nil {
		lines = append(lines, "Breaks "+some(uses, lineRoom, name)+".")
	}
	switch mentions := p.places(b, mentionsOf); {
	case len(mentions) == 1:
		lines = append(lines, name(mentions[0])+" mentions it, and was not checked.")
	case len(mentions) > 1:
		lines = append(lines, some(mentions, lineRoom, name)+" mention it, and were not checked.")
	}
	return append(lines, acceptances...)
}

// speaksForItself reports whether an edit's row says all that its finding would.
func speaksForItself(edit *compare.Edit, f *compare.Finding) bool {
	after, _ := edit.After.(string)
	switch {
	case f.Risk == compat.Unchecked, edit.IsProse && f.Risk == compat.Breaking, len(edit.Findings) > 1, f.IsElsewhere:
		return false
	case f.Risk == compat.Weakened && after != "" && strings.HasSuffix(f.Cause, ": "+after):
		return true
	}
	return edit.Key == format.Invariants.Name || effectOf(f) != ""
}

// cureOf says what would let the next run compare what this one could not.
func cureOf(f *compare.Finding) string {
	if f.Risk != compat.Unchecked || f.Help == "" {
		return ""
	}
	return " " + sentence(f.Help) + "."
}

func acceptanceOf(f *compare.Finding) string {
	switch {
	case f.Acceptance == nil && f.Outdated == "":
		return ""
	case f.Acceptance == nil:
		return f.Outdated + "."
	case f.Acceptance.Commit == "":
		return "Accepted with `--accept`."
	case f.Acceptance.Reason == "":
		return "Accepted in commit " + f.Acceptance.Commit + "."
	}
	return "Accepted in commit " + f.Acceptance.Commit + ": " + sentence(f.Acceptance.Reason)
}

func usesOf(f *compare.Finding) []source.Related     { return f.Uses }
func mentionsOf(f *compare.Finding) []source.Related { return f.Mentions }

// places returns path:line for the places of a block's breaking findings, once each.
func (p *page) places(b block, of func(*compare.Finding) []source.Related) (places []string) {
	seen := map[string]bool{}
	for _, change := range b.all {
		for f := range change.Findings() {
			if f.Risk != compat.Breaking {
				continue
			}
			for _, related := range of(f) {
				line := related.File.Index().Position(related.Span.Start).Line
				place := p.place(related.File.Path, line)
				if !seen[place] {
					seen[place] = true
					places = append(places, place)
				}
			}
		}
	}
	return places
}
