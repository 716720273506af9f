package index

import (
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"unique"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
)

// Kind is the part that a file plays in a project.
type Kind uint8

// The kinds of file.
const (
	Action Kind = iota
	Actor
	Profile
	Caller
	Config
)

func (k Kind) String() string {
	return [...]string{"action", "actor", "automation profile", "caller", "config"}[k]
}

// KindOf returns the kind of file that defines what an actor key or automation_profile names.
func KindOf(key *format.Key) Kind {
	if key == format.AutomationProfile {
		return Profile
	}
	return Actor
}

// Facts are what the other files of a project can know about one file. They hold names and no
// tree, so that those of 100,000 files fit in memory. The rest is read again when a rule needs it.
type Facts struct {
	// Path is what reports call the file. ID is the same for every path that leads to it.
	Path, ID string
	// Located is the absolute path that globs see.
	Located string
	// Name is the name that the file defines, or "" if it has no valid one.
	Name string
	// Pattern is set where the name is not known for certain. See [NamePattern].
	Pattern string
	// Uses are the actors and the profile that an action names.
	Uses []Use
	// Script is set for a caller.
	Script *Script
	Origin Origin
	Kind   Kind
	// Context says that the file is outside the paths being linted.
	Context bool

	definition atomic.Pointer[Definition]
}

// Origin reads and loads a file again, from wherever its facts came from.
type Origin interface {
	Load() (*loader.File, error)
}

// Script is a caller's text, and the calls in it.
type Script struct {
	Source *source.NamedText
	calls.Scan
}

// Use is an actor or a profile, with the key that names it.
type Use struct {
	Key  *format.Key
	name unique.Handle[string] // a catalogue repeats a few names many times
}

// Name returns the actor's or the profile's name.
func (u Use) Name() string { return u.name.Value() }

// NameAt returns the actor or the profile that an action names with a key, or "".
func (f *Facts) NameAt(key *format.Key) string {
	for _, use := range f.Uses {
		if use.Key == key {
			return use.Name()
		}
	}
	return ""
}

// FactsOf returns the facts of an action, actor or profile file.
func FactsOf(kind Kind, path string, file *loader.File, origin Origin) *Facts {
	facts := &Facts{Kind: kind, Path: path, ID: path, Origin: origin}
	if file == nil {
		return facts
	}
	name := file.Top.Loaded(format.Name)
	if name != nil {
		facts.Name = name.Text
	}
	if name == nil || name.Substituted() {
		facts.Pattern = NamePattern(file.YAML.Source)
	}
	if kind != Action || file.Top == nil {
		return facts
	}
	uses := make([]Use, 0, 8) // on the stack, so that only the final list is allocated
	for _, field := range file.Top.Fields {
		isUse := field.Key.IsActor() || field.Key == format.AutomationProfile
		if isUse && field.Loads() && isShowable(field) {
			uses = append(uses, Use{field.Key, unique.Make(field.Text)})
		}
	}
	facts.Uses = slices.Clone(uses)
	return facts
}

func isShowable(v *loader.Value) bool { return v.Text != "" && !v.Secret && secret.Find(v.Text) == nil }

// CallerFacts returns the facts of a file that may call actions. They keep its text only if something was found in it.
func CallerFacts(path, text string) *Facts {
	script := &Script{Source: &source.NamedText{Path: path}, Scan: calls.Find(path, text)}
	if script.Count()+len(script.Notes) > 0 {
		script.Source.Text = text
	}
	return &Facts{Kind: Caller, Path: path, ID: path, Script: script}
}

// MayDefine reports whether the file's name does not load, and is likely to be this one.
func (f *Facts) MayDefine(name string) bool {
	if !strings.Contains(f.Pattern, "/") { // a variable may bring it, and * does not match one
		name = strings.ReplaceAll(name, "/", " ")
	}
	matches, _ := path.Match(f.Pattern, name)
	return f.Name == "" && matches
}

// NamePattern returns the top-level name as it is written, with a * for each ${VAR}, or "".
// It does not parse the text, so it is cheap, and works on a file with a syntax error.
func NamePattern(text string) string {
	for line := range strings.Lines(strings.TrimPrefix(text, source.BOM)) {
		key, value, _ := strings.Cut(line, ":")
		if strings.Trim(strings.TrimRight(key, " "), `"'`) != format.Name.Name {
			continue
		}
		if words := strings.Fields(value); len(words) > 0 {
			return loader.ReplaceReferences(strings.Trim(words[0], `"'`), "*")
		}
	}
	return ""
}
