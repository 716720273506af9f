package baseline

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/lint"
)

// Linted is a file with its findings.
type Linted struct {
	// Path is absolute, with links followed.
	Path   string
	Facts  *index.Facts
	Result *lint.Result
}

// ActionOf returns the name under which a file's findings are stored. It is the name as it is
// written, so that it is the same in every environment.
func ActionOf(facts *index.Facts) string { return secret.Mask(cmp.Or(facts.Pattern, facts.Name)) }

// ActionIn is ActionOf for a text that was not loaded.
func ActionIn(text string) string {
	if name := index.NamePattern(text); format.IsNamespaced(name) { // the usual case, which needs no parsing
		return secret.Mask(name)
	}
	return ActionOf(index.FactsOf(index.Action, "", loader.Load(text, loader.Options{}), nil))
}

// neverHidden are the traits of the rules that no baseline applies to.
const neverHidden = lint.NeverBaselined | lint.AboutChange

// canStore reports whether a finding can go in a baseline.
func canStore(result *lint.Result, d *lint.Diagnostic) bool {
	return !result.Refused && !d.Rule.Has(neverHidden)
}

func keyOf(file Linted, rule *lint.Rule, anchor uint64) Key {
	return Key{ActionOf(file.Facts), rule.ID, fmt.Sprintf("%016x", anchor)}
}

// Matcher compares a baseline with the files of one run. Each entry hides no more than its count.
type Matcher struct {
	baseline *Baseline
	used     map[*Entry]int
	// matched has an entry for each finding that is hidden, under the file that it is in now.
	matched []Entry
	// hasLeft remembers the answers of left, by file and action.
	hasLeft       map[[2]string]bool
	followedAMove bool
}

// Matcher returns a matcher that has used no entry yet.
func (b *Baseline) Matcher() *Matcher {
	return &Matcher{baseline: b, used: map[*Entry]int{}, hasLeft: map[[2]string]bool{}}
}

// Mark sets Baselined on each of the file's findings.
func (m *Matcher) Mark(file Linted) {
	if len(file.Result.Diagnostics) == 0 {
		return
	}
	name := m.baseline.relative(file.Path)
	for i := range file.Result.Diagnostics {
		d := &file.Result.Diagnostics[i]
		// A new error in a file does not make its old warnings new.
		isRefusal := file.Result.Refused && d.Rule.Severity == lint.Error
		take := func(anchor uint64) bool { return m.take(name, keyOf(file, d.Rule, anchor)) }
		canHide := !isRefusal && !d.Rule.Has(neverHidden)
		d.Baselined = canHide && (take(d.Anchor) || take(d.OtherAnchor))
	}
}

// FollowedAMove reports whether an entry hid a finding in another file than its own.
// Only then does it matter which files were marked before.
func (m *Matcher) FollowedAMove() bool { return m.followedAMove }

// take uses up an entry of the same file, or else one that came along when its action or script moved.
func (m *Matcher) take(file string, k Key) bool {
	for _, mayHaveMoved := range []bool{false, true} {
		for _, e := range m.baseline.byKey[k] {
			if m.used[e] < e.Count && (e.File == file || mayHaveMoved && m.left(e)) {
				m.used[e]++
				m.followedAMove = m.followedAMove || mayHaveMoved
				m.matched = append(m.matched, Entry{file, k, 1})
				return true
			}
		}
	}
	return false
}

// HasLeft reports whether the file of an entry is gone, or now holds another action.
func HasLeft(files view.View, path, action string) bool {
	text, err := view.ReadRegular(files, path)
	name := ActionIn(text)
	holdsAnother := action != "" && name != "" && name != action
	return holdsAnother || errors.Is(err, fs.ErrNotExist)
}

func (m *Matcher) left(e *Entry) bool {
	place := [2]string{e.File, e.Action}
	if _, known := m.hasLeft[place]; !known {
		m.hasLeft[place] = HasLeft(m.baseline.files, m.baseline.Absolute(e.File), e.Action)
	}
	return m.hasLeft[place]
}

// Scope reports whether a run would have seen the findings of an entry, if they were still there.
type Scope func(path, action, rule string) bool

// unused returns what is left of the entries: the number of findings that are stale, and the
// entries that the run cannot judge.
func (m *Matcher) unused(inScope Scope) (stale int, kept []Entry) {
	for i := range m.baseline.Entries {
		e := &m.baseline.Entries[i]
		switch left := e.Count - m.used[e]; {
		case left == 0:
		case inScope(m.baseline.Absolute(e.File), e.Action, e.Rule):
			stale += left
		default:
			kept = append(kept, Entry{e.File, e.Key, left})
		}
	}
	return stale, kept
}

// Unused counts the findings that the baseline has and the marked files do not: those that
// are gone, and those that the run cannot judge.
func (m *Matcher) Unused(inScope Scope) (stale, unjudged int) {
	stale, kept := m.unused(inScope)
	for _, e := range kept {
		unjudged += e.Count
	}
	return stale, unjudged
}

// Prune writes the baseline without its stale entries, and with the new paths of moved files.
func (m *Matcher) Prune(inScope Scope) error { return m.Write(nil, inScope) }

// Write writes the baseline with every finding of the marked files that it can hide, and marks those too.
func (m *Matcher) Write(files []Linted, inScope Scope) error {
	_, entries := m.unused(inScope)
	entries = append(entries, m.matched...)
	var added []*lint.Diagnostic
	for _, file := range files {
		for i := range file.Result.Diagnostics {
			if d := &file.Result.Diagnostics[i]; !d.Baselined && canStore(file.Result, d) {
				entries = append(entries, Entry{m.baseline.relative(file.Path), keyOf(file, d.Rule, d.Anchor), 1})
				added = append(added, d)
			}
		}
	}
	if err := m.baseline.write(entries); err != nil {
		return err
	}
	for _, d := range added {
		d.Baselined = true
	}
	return nil
}
