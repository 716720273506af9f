package compare

import (
	"fmt"
	"math"
	"slices"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

// mostAttempts limits the search for an old value, since each attempt compares the file again.
const mostAttempts = 100

// Restore returns a text of the change's file with the old value back that one of its diagnostics is about.
// Of the edits that end the finding, and cause no other change finding and no error, it takes the one that
// undoes least of the author's other work. It fails if there is none.
func (c *Change) Restore(linter *lint.Linter, text string, d *lint.Diagnostic) (restored string, ok bool) {
	if c.old == nil || c.new == nil || c.Kind == index.Caller {
		return "", false
	}
	edit, finding := c.findingOf(d)
	if finding == nil {
		return "", false
	}
	target := concernKey(finding.Concern)
	if c.Kind == index.Config {
		target = edit.Key
	}
	now := c.standingOf(linter, text)
	if !now.faults[target] {
		return "", false
	}
	delete(now.faults, target)
	// Adding a renamed argument again under its old name would end the finding too, but undo nothing.
	mostEdits := now.edits
	if finding.RenamedTo != "" && finding.Path[len(finding.Path)-1] == format.ArgumentName.Name {
		mostEdits--
	}
	attempts := yamledit.New(yamltree.Parse(text)).Reversions(yamltree.Parse(c.old.text))
	leastLost := math.MaxInt
	for _, edits := range attempts[:min(len(attempts), mostAttempts)] {
		attempt := source.Apply(text, source.Sorted(edits))
		then := c.standingOf(linter, attempt)
		if then.edits > mostEdits || countMissing(then.faults, now.faults) > 0 {
			continue
		}
		// An old alias may have another value by now, and an old block text may take in a comment.
		if then.hasOtherText[edit.Key] || countMissing(now.comments, then.comments) > 0 {
			continue
		}
		lost := countMissing(now.faults, then.faults) + countMissing(now.harmless, then.harmless)
		if lost < leastLost {
			restored = attempt
			leastLost = lost
		}
		if leastLost == 0 {
			break
		}
	}
	return restored, leastLost < math.MaxInt
}

func commentsIn(doc *yamltree.Document) map[string]bool {
	comments := map[string]bool{}
	for _, comment := range doc.Comments {
		comments[comment.In(doc.Source)] = true
	}
	return comments
}

// countMissing counts the keys of a set that another lacks.
func countMissing(set, other map[string]bool) (missing int) {
	for key := range set {
		if !other[key] {
			missing++
		}
	}
	return missing
}

func (c *Change) findingOf(d *lint.Diagnostic) (*Edit, *Finding) {
	isIt := func(f *Finding) bool { return f.Rule == d.Rule && f.Cause == d.Cause }
	for _, edit := range c.Edits {
		if i := slices.IndexFunc(edit.Findings, isIt); i >= 0 {
			return edit, edit.Findings[i]
		}
	}
	return nil, nil
}

// standing is how a text differs from the old file.
type standing struct {
	edits int
	// faults has a key for each concern and each error, or in a config for each edit.
	faults map[string]bool
	// harmless has a key for each edit that is no concern.
	harmless map[string]bool
	// hasOtherText has the key of each edit that turns one text into another.
	hasOtherText map[string]bool
	comments     map[string]bool
}

func concernKey(concern compat.Concern) string { return fmt.Sprint(concern.Risk, " ", concern.Subject) }

func (c *Change) standingOf(linter *lint.Linter, text string) standing {
	s := standing{faults: map[string]bool{}, harmless: map[string]bool{}, hasOtherText: map[string]bool{}}
	if c.Kind == index.Config {
		for _, edit := range configEdits(c.old, &version{text: text}) {
			s.faults[edit.Key] = true
		}
		s.comments = commentsIn(yamltree.Parse(text))
		return s
	}
	before := linter.Load(c.old.text, c.old.place.Settings())
	after := linter.Load(text, c.new.place.Settings())
	s.comments = commentsIn(after.YAML)
	if after.Top == nil {
		s.faults["syntax"] = true
		return s
	}
	for _, edit := range comparisons[c.Kind](before, after) {
		s.edits++
		_, wasText := edit.Before.(string)
		_, isText := edit.After.(string)
		s.hasOtherText[edit.Key] = wasText && isText && !edit.IsProse
		if len(edit.Concerns) == 0 {
			s.harmless[fmt.Sprintln(edit.Key, edit.After)] = true
		}
		for _, concern := range edit.Concerns {
			s.faults[concernKey(concern)] = true
		}
	}
	if name := after.Top.Loaded(format.Name); name == nil || name.Text != c.OldName {
		s.faults[concernKey(compat.Concern{Risk: compat.Breaking, Subject: c.OldName})] = true
	}
	if c.Kind == index.Action {
		for _, d := range linter.Lint(c.new.member.Input(text)).Diagnostics {
			if d.Rule.Severity == lint.Error {
				s.faults[d.Rule.ID+" "+d.Subject] = true
			}
		}
	}
	return s
}
