package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/cli/report"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/run"
	"github.com/cleveragents/actionlint/lint"
)

// tally counts the findings of a run.
type tally struct {
	bySeverity   [lint.Error + 1]int
	files        int // with findings
	safe, unsafe int // with a safe fix, and with only unsafe ones
	blocked      int // with a fix that a broken config keeps from being applied
}

func newTally(outcome *run.Outcome) (t tally) {
	for _, file := range outcome.Files {
		t.files += min(len(file.Diagnostics), 1)
		for i := range file.Diagnostics {
			t.add(&file.Diagnostics[i], file.Place.Config.Broken())
		}
	}
	return t
}

func (t *tally) add(d *lint.Diagnostic, isConfigBroken bool) {
	t.bySeverity[d.Severity]++
	switch {
	case d.BestFix(true) == nil:
	case isConfigBroken:
		t.blocked++
	case d.HasSafeFix():
		t.safe++
	default:
		t.unsafe++
	}
}

func (t tally) total() int { return t.atLeast(lint.Info) }

func (t tally) atLeast(severity lint.Severity) (count int) {
	for _, n := range t.bySeverity[severity:] {
		count += n
	}
	return count
}

func (a *app) summarise(outcome *run.Outcome) {
	f := &a.lintFlags
	if f.verbose {
		for _, note := range outcome.Pruned {
			a.note("Did not enter " + message.Escape(note.Error()))
		}
		for _, note := range outcome.Baselined {
			a.note("Baselined " + message.Escape(note.Error()))
		}
		for _, note := range outcome.Skipped {
			a.note("Skipped " + message.Escape(note.Error()))
		}
	}
	if len(outcome.Files) > 0 {
		t := newTally(outcome)
		if f.mode() == run.Write {
			a.note("Fixed " + countFixes(outcome) + ".")
		}
		a.note(t.foundLine(len(outcome.Files), a.style(a.stderr)))
		if line := t.fixableLine(f, outcome); line != "" {
			a.note(line)
		}
	} else if len(outcome.Failures) == 0 {
		a.note("No action files to lint.")
	}
	if len(outcome.Baselines.Paths) > 0 {
		a.note(message.Escape(baselineLine(f, outcome.Baselines)))
	}
	if left := leftOutOfBaseline(f, outcome); left > 0 {
		a.note("Left out " + message.Count(left, "finding") + ": a file that the loader refuses, and exposed-secret, " +
			"are never baselined. Fix what is shown, and write the baseline again.")
	}
	if count := len(outcome.Skipped); count > 0 {
		hint := " (--verbose says which and why)"
		if f.verbose {
			hint = ""
		}
		a.note("Skipped " + message.Count(count, "YAML file") + hint + ".")
	}
}

func (t tally) foundLine(linted int, style report.Style) string {
	var counts []string
	for severity := lint.Error; severity >= lint.Info; severity-- {
		noun := severity.String()
		if severity == lint.Info {
			noun = "info finding"
		}
		if count := t.bySeverity[severity]; count > 0 {
			counts = append(counts, style.Paint(report.SeverityPaint(severity), message.Count(count, noun)))
		}
	}
	files := message.Count(linted, "file")
	if counts == nil {
		return style.Paint(report.Green, "No problems") + " in " + files + "."
	}
	if t.files < linted {
		files = strconv.Itoa(t.files) + " of " + files
	}
	return "Found " + message.And(counts) + " in " + files + "."
}

func countFixes(outcome *run.Outcome) string {
	fixes := 0
	for _, change := range outcome.Rewrites {
		fixes += change.Fixes
	}
	if fixes == 0 {
		return "nothing"
	}
	return message.Count(fixes, "finding") + " in " + message.Count(len(outcome.Rewrites), "file")
}

func (t tally) fixableLine(f *lintFlags, outcome *run.Outcome) string {
	var sentences []string
	if f.mode() == run.Preview {
		sentences = append(sentences, "Would fix "+countFixes(outcome)+".")
	} else if f.mode() == run.Check && t.safe > 0 {
		sentences = append(sentences, fmt.Sprintf("--fix would fix %d.", t.safe))
	}
	switch {
	case t.unsafe == 0 || f.unsafe && f.mode() != run.Check:
	case sentences != nil || f.mode() == run.Write:
		sentences = append(sentences, fmt.Sprintf("--unsafe-fixes would fix %d more.", t.unsafe))
	default:
		sentences = append(sentences, fmt.Sprintf("--fix --unsafe-fixes would fix %d.", t.unsafe))
	}
	if t.blocked > 0 {
		sentences = append(sentences, "No fix is applied where a config has a mistake.")
	}
	return strings.Join(sentences, " ")
}

// baselineLine says what the baselines did.
func baselineLine(f *lintFlags, counts run.BaselineCounts) string {
	paths := message.And(counts.Paths)
	hidden := message.Count(counts.Hidden, "finding")
	stale := message.Count(counts.Stale, "stale entry")
	switch {
	case counts.Written && f.pruneBaseline:
		total := message.Count(counts.Hidden+counts.Unjudged, "finding")
		return fmt.Sprintf("Removed %s from %s, which now holds %s.", stale, paths, total)
	case counts.Written && counts.Unjudged > 0:
		return fmt.Sprintf("Wrote %s to %s, and kept %d that this run could not judge.", hidden, paths, counts.Unjudged)
	case counts.Written:
		return fmt.Sprintf("Wrote %s to %s.", hidden, paths)
	case counts.Stale > 0:
		return fmt.Sprintf("The baseline hides %s, and has %s (--prune-baseline removes those).", hidden, stale)
	}
	return fmt.Sprintf("The baseline hides %s.", hidden)
}

// leftOutOfBaseline counts the findings that remain after a baseline was written.
func leftOutOfBaseline(f *lintFlags, outcome *run.Outcome) (count int) {
	if f.writeBaseline == "" || !outcome.Baselines.Written {
		return 0
	}
	for _, file := range outcome.Files {
		for _, d := range file.Diagnostics {
			if !d.Rule.Has(lint.AboutChange) {
				count++
			}
		}
	}
	return count
}
