// Package baseline hides the findings that a team already has, so that only new ones fail a run.
//
// An entry names an action, a rule and a fingerprint, which is the finding's [lint.Diagnostic.Anchor].
// It also names a file, to tell a moved action from a copy, and to tell which entries a run on
// some files can judge. A [Matcher] compares entries with findings.
package baseline

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
)

// version is that of the stored format.
const version = 1

// Baseline is the content of one baseline file. It does not change once it is read.
type Baseline struct {
	// Path is absolute.
	Path    string
	Entries []Entry

	files view.View
	byKey map[Key][]*Entry
	// newline is the file's line break, which git may have chosen.
	newline string
}

// Key is what a finding must share with an entry.
type Key struct {
	// Action is "" for a finding in a caller.
	Action      string `json:"action,omitempty"`
	Rule        string `json:"rule"`
	Fingerprint string `json:"fingerprint"`
}

// Entry hides Count findings.
type Entry struct {
	// File is relative to the baseline's folder, with slashes.
	File string `json:"file"`
	Key
	Count int `json:"count"`
}

// Empty returns a baseline with no entry, for the file at an absolute path.
func Empty(files view.View, path string) *Baseline {
	return &Baseline{Path: path, files: files, byKey: map[Key][]*Entry{}, newline: "\n"}
}

// ErrBroken is wrapped by the error of a baseline that is no longer valid JSON, as after a bad merge.
var ErrBroken = errors.New("--write-baseline writes it again")

// Read reads the baseline at an absolute path.
func Read(files view.View, path string) (*Baseline, error) {
	const largest = 256 << 20
	if info, err := files.Stat(path); err != nil {
		return nil, fmt.Errorf("the baseline cannot be read: %w. --write-baseline creates it", view.Cause(err))
	} else if !info.Mode().IsRegular() || info.Size() > largest {
		return nil, errors.New("this is not a baseline: it is not a regular file of at most 256 MiB")
	}
	data, err := readAll(files, path)
	if err != nil {
		return nil, fmt.Errorf("the baseline cannot be read: %w", view.Cause(err))
	}
	b := Empty(files, path)
	if err := b.parse(string(data)); err != nil {
		return nil, err
	}
	return b, nil
}

// flatObject matches a JSON object with no other inside it, on one line or, as a formatter leaves it, on several.
var flatObject = lazy.Pattern(`\{(?:[^{}"]|"(?:[^"\\\n]|\\.)*")*\}`)

// Salvage returns the entries that are still whole in a broken baseline,
// such as those of both sides of a merge conflict.
func Salvage(files view.View, path string) (*Baseline, error) {
	data, err := readAll(files, path)
	if err != nil {
		return nil, fmt.Errorf("the baseline cannot be read: %w", view.Cause(err))
	}
	counts := map[Entry]int{}
	for _, object := range flatObject().FindAll(data, -1) {
		var e Entry
		if json.Unmarshal(object, &e) == nil && e.isComplete() {
			same := Entry{File: e.File, Key: e.Key}
			counts[same] = max(counts[same], e.Count) // both sides may have it
		}
	}
	b := Empty(files, path)
	b.newline = source.Newline(string(data))
	for _, e := range slices.SortedFunc(maps.Keys(counts), compareEntries) {
		b.Entries = append(b.Entries, Entry{e.File, e.Key, counts[e]})
	}
	return b, b.index()
}

// readAll has no limit, since a baseline may be far larger than an action.
func readAll(files view.View, path string) ([]byte, error) {
	file, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // nothing was written
	return io.ReadAll(file)
}

var errNotABaseline = errors.New(`this is not a baseline: it needs a "version" and a list of "findings", ` +
	"as --write-baseline writes them. Name another file, or delete this one")

func (b *Baseline) parse(text string) error {
	var stored struct {
		Version  int             `json:"version"`
		Findings json.RawMessage `json:"findings"`
	}
	text = strings.TrimPrefix(text, source.BOM)
	b.newline = source.Newline(text)
	err := json.Unmarshal([]byte(text), &stored)
	if syntax, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		return b.whyNotJSON(text, syntax)
	}
	if !utf8.ValidString(text) { // encoding/json would replace those bytes, and a prune would write that back
		return errors.New("the baseline is not saved as UTF-8. Save it as UTF-8")
	}
	if stored.Version > version {
		const newer = "the baseline has format version %d, and this actionlint reads only up to %d. Upgrade actionlint"
		return fmt.Errorf(newer, stored.Version, version)
	}
	if err != nil || stored.Version < 1 || json.Unmarshal(stored.Findings, &b.Entries) != nil {
		return errNotABaseline
	}
	return b.index()
}

// index fills byKey. It fails on an entry that is not complete.
func (b *Baseline) index() error {
	for i := range b.Entries {
		e := &b.Entries[i]
		if !e.isComplete() {
			const lacks = "entry %d of the baseline lacks its file, rule, fingerprint or count. Remove it; or %w"
			return fmt.Errorf(lacks, i+1, ErrBroken)
		}
		b.byKey[e.Key] = append(b.byKey[e.Key], e)
	}
	return nil
}

func (e *Entry) isComplete() bool {
	hasCount := 1 <= e.Count && e.Count <= math.MaxInt32
	return hasCount && e.File != "" && e.Rule != "" && e.Fingerprint != ""
}

func (b *Baseline) whyNotJSON(text string, cause *json.SyntaxError) error {
	// In these encodings the first character has a zero byte.
	start := text[:min(len(text), 4)]
	if strings.Contains(start, "\x00") && strings.Contains(strings.ReplaceAll(text, "\x00", ""), `"findings"`) {
		return errors.New("the baseline is saved as UTF-16 or UTF-32. Save it as UTF-8")
	}
	// ErrBroken lets the file be overwritten, so something must show that it was a baseline.
	isNamedSo := filepath.Ext(b.Path) == ".json" && strings.Contains(filepath.Base(b.Path), "baseline")
	if !isNamedSo && strings.TrimSpace(text) != "" && !strings.Contains(text, `"findings": [`) {
		return errNotABaseline
	}
	index := source.NewIndex(text)
	if marker := strings.Index("\n"+text, "\n<<<<<<<"); marker >= 0 {
		const conflict = "the baseline has a merge conflict at line %d. " +
			"Keep the entries of both sides, with commas; or %w"
		return fmt.Errorf(conflict, index.Position(marker).Line, ErrBroken)
	}
	line := index.Position(max(int(cause.Offset)-1, 0)).Line
	return fmt.Errorf("the baseline is not valid JSON at line %d: %w. Restore it; or %w", line, cause, ErrBroken)
}

// write stores entries in order, one a line, so that a change gives a small diff.
func (b *Baseline) write(entries []Entry) error {
	counts := map[Entry]int{}
	for _, e := range entries {
		counts[Entry{File: e.File, Key: e.Key}] += e.Count
	}
	var lines []string
	for _, e := range slices.SortedFunc(maps.Keys(counts), compareEntries) {
		e.Count = counts[e]
		line, err := json.Marshal(e)
		if err != nil {
			return err
		}
		lines = append(lines, "\n    "+string(line))
	}
	text := fmt.Sprintf("{\n  \"version\": %d,\n  \"findings\": [%s\n  ]\n}\n", version, strings.Join(lines, ","))
	return disk.Write(b.Path, strings.ReplaceAll(text, "\n", b.newline))
}

func compareEntries(a, b Entry) int {
	return cmp.Or(
		strings.Compare(a.File, b.File), strings.Compare(a.Action, b.Action),
		strings.Compare(a.Rule, b.Rule), strings.Compare(a.Fingerprint, b.Fingerprint),
	)
}

func (b *Baseline) relative(path string) string { return view.Relative(filepath.Dir(b.Path), path) }

// Absolute returns the path of an entry's File.
func (b *Baseline) Absolute(file string) string { return view.Absolute(filepath.Dir(b.Path), file) }
