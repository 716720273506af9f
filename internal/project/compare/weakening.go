package compare

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/view"
)

// This file turns the ways in which a config checks less into findings, at the edits that caused them.

// weakening is one way in which less is checked. It is reported once, however many files it concerns.
type weakening struct {
	subject, cause, help string
	listing              listing
	// outcome is set if the cause also says how things were, which the base may change under an accepted line.
	outcome string
	// keys are the settings whose edit is likely to be the reason, the likeliest first.
	keys []string
	// parts are the names that a list gained, or else one for each file and config that it concerns.
	parts []string

	finding *Finding
	edit    *Edit
	// files are those that the finding lists.
	files []string
	// behind has every edit that may have a part in it.
	behind map[*Edit]bool
}

// listing says where the cause of a weakening names its files.
type listing uint8

const (
	noFiles    listing = iota // it is about the config as a whole
	filesFirst                // "FILES are CAUSE"
	filesLast                 // "CAUSE for FILES"
)

type weakeningKey struct {
	edit  *Edit
	cause string
}

func (w *weakening) concern(files []string) compat.Concern {
	cause := w.cause
	switch {
	case w.listing == filesLast:
		cause += " for " + brief(files)
	case w.listing == filesFirst && len(files) == 1:
		cause = brief(files) + " is " + cause
	case w.listing == filesFirst:
		cause = brief(files) + " are " + cause
	}
	return compat.Concern{
		Risk: compat.Weakened, Subject: w.subject, Cause: cause,
		Help: w.help + ", or have the change reviewed", State: cmp.Or(w.outcome, w.cause) + w.state(), Parts: w.parts,
	}
}

// brief names the first few of some files.
func brief(files []string) string {
	const most = 3
	names := message.QuoteEach(files[:min(len(files), most)])
	if len(files) > most {
		names[most-1] = message.Count(len(files)-most+1, "other file")
	}
	return message.And(names)
}

// weaken records that less is checked in the file that was and is at these places.
func (c *comparer) weaken(old, new *discover.Place, w weakening) {
	finding := c.newFinding(compat.Concern{Risk: compat.Weakened}, old, new)
	if finding == nil {
		return
	}
	changes := c.changesOf(old.Config, new.Config)
	edits := editsOf(changes, append(slices.Clip(w.keys), "extends"))
	if edits == nil {
		edits = []*Edit{c.replacedConfig(changes, old.Config, new.Config)}
	}
	edit := edits[0]
	if edit.Key != w.keys[0] && c.hidesConfig(old.Config, new.Config) {
		base := view.Relative(filepath.Dir(new.Config.Path), old.Config.Path)
		w.help = "Only the nearest config counts, so add 'extends: " + base + "' to this one"
	}
	known := c.byWeakening[weakeningKey{edit, w.cause}]
	if known == nil {
		known = &w
		known.finding = finding
		known.edit = edit
		known.behind = map[*Edit]bool{}
		c.byWeakening[weakeningKey{edit, w.cause}] = known
		c.weakenings = append(c.weakenings, known)
	}
	known.finding.level = max(known.finding.level, finding.level)
	if w.listing == noFiles { // no other edit can add to it
		edits = edits[:1]
	} else {
		known.parts = append(known.parts, cmp.Or(w.outcome, w.cause)+" "+c.fromRoot(new.Real))
	}
	for _, edit := range edits {
		known.behind[edit] = true
	}
	if new.Path != "" {
		known.files = append(known.files, c.fromRoot(new.Real))
	}
}

// hidesConfig reports whether a new config takes the place of one that is still there, and does not extend it.
func (c *comparer) hidesConfig(old, new *config.Config) bool {
	if old == nil || !c.isNew(new) || c.isGone(old) {
		return false
	}
	return !slices.ContainsFunc(new.Parts(), func(part *config.Part) bool { return part.Path == old.Path })
}

// changesOf returns the changes to the files of a new config and of the old one, the nearest first.
func (c *comparer) changesOf(old, new *config.Config) (changes []*Change) {
	parts := new.Parts()
	if new == nil || c.configChange(&new.Part).Status != Added { // a config that moved is to be mended where it is now
		parts = append(parts, old.Parts()...)
	}
	for _, part := range parts {
		changes = append(changes, c.configChange(part))
	}
	return changes
}

// editsOf returns the edits of some keys, in the order of the keys.
func editsOf(changes []*Change, keys []string) (edits []*Edit) {
	for _, key := range keys {
		for _, change := range changes {
			if i := slices.IndexFunc(change.Edits, func(edit *Edit) bool { return edit.Key == key }); i >= 0 {
				edits = append(edits, change.Edits[i])
			}
		}
	}
	return edits
}

// replacedConfig returns the edit for a config that comes or goes as a whole, which changes settings that it
// does not mention.
func (c *comparer) replacedConfig(changes []*Change, old, new *config.Config) *Edit {
	isEdited := func(change *Change) bool { return change.Status != Changed || change.Edits != nil }
	change := changes[max(slices.IndexFunc(changes, isEdited), 0)]
	edit := change.edit("file", "file")
	edit.Label = "config in force"
	if old != nil {
		edit.Before = c.fromRoot(old.Path)
	}
	if new != nil {
		edit.After = c.fromRoot(new.Path)
	}
	return edit
}

// reportWeakenings gives each weakening's edit its finding, now that all its files are known.
func (c *comparer) reportWeakenings() {
	for _, w := range c.weakenings {
		if w.files == nil {
			w.files = []string{config.FileName}
		}
		w.files = order.Unique(w.files) // an excluded action may also look like a caller
		w.finding.Concern = w.concern(w.files)
		w.finding.Files = w.files
		w.finding.Span = w.edit.span
		w.edit.Findings = append(w.edit.Findings, w.finding)
	}
}

// state says how the edits behind a weakening stand.
func (w *weakening) state() string {
	var states []string
	for edit := range w.behind {
		states = append(states, fmt.Sprintln(edit.Key, differenceOf(edit)))
	}
	slices.Sort(states)
	return strings.Join(states, "")
}

// differenceOf returns an edit's new value. Of a list of names or globs it returns only the entries that came and
// went, so that those which a merge of the base brings make no difference. Nor does a policy's message.
func differenceOf(edit *Edit) any {
	if policy, isMapping := edit.After.(map[string]any); isMapping && strings.HasPrefix(edit.Key, "policies.") {
		policy = maps.Clone(policy)
		delete(policy, "message")
		return policy
	}
	before, _ := edit.Before.([]any)
	after, isList := edit.After.([]any)
	if !isList || edit.Key == "overrides" || edit.Key == "extends" { // in these the order counts
		return edit.After
	}
	return [][]string{notIn(after, before), notIn(before, after)}
}

func notIn(entries, others []any) (missing []string) {
	isOther := map[string]bool{}
	for _, other := range others {
		isOther[fmt.Sprint(other)] = true
	}
	for _, entry := range entries {
		if text := fmt.Sprint(entry); !isOther[text] {
			missing = append(missing, text)
		}
	}
	return missing
}
