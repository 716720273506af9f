package index

import (
	"sync/atomic"
	"unique"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/source"
)

// Facts are what the other files of a project can know about one file. They hold names and no
// tree, so that those of 100,000 files fit in memory. The rest is read again when a rule needs it.
type Facts struct {
	// Path is what reports call the file. ID is the same for every path that leads to it.
	Path, ID string
	// Name is the name that the file defines, or "" if it has no valid one.
	Name string
	// Uses are the actors and the profile that an action names.
	Uses   []Use
	Origin Origin

	definition atomic.Pointer[Definition]
}

// Origin reads and loads a file again, from wherever its facts came from.
type Origin interface {
	Load() (*loader.File, error)
}

// Use is an actor or a profile, with the key that names it.
type Use struct {
	Key  *format.Key
	name unique.Handle[string] // a catalogue repeats a few names many times
}

// Name returns the actor's or the profile's name.
func (u Use) Name() string { return u.name.Value() }

// ActionFacts returns the facts of an action file.
func ActionFacts(path string, file *loader.File, origin Origin) *Facts {
	facts := &Facts{Path: path, ID: path, Origin: origin}
	if file == nil || file.Top == nil {
		return facts
	}
	if name := file.Top.Loaded(format.Name); name != nil {
		facts.Name = name.Text
	}
	for _, field := range file.Top.Fields {
		isUse := field.Key.IsActor() || field.Key == format.AutomationProfile
		if isUse && field.Loads() && field.Text != "" && file.Mask(field.Text) == field.Text {
			facts.Uses = append(facts.Uses, Use{field.Key, unique.Make(field.Text)})
		}
	}
	return facts
}

// Definition is the text of a file that defines a name, and the place of that name.
type Definition struct {
	File *source.File
	Span source.Span
}

// Definition reads the file again, once. It returns nil if the file is gone or no longer defines Name.
func (f *Facts) Definition() *Definition {
	if known := f.definition.Load(); known != nil {
		return known
	}
	file, err := f.Origin.Load()
	if err != nil {
		return nil
	}
	name := file.Top.Loaded(format.Name)
	if name == nil || name.Text != f.Name {
		return nil
	}
	definition := &Definition{File: &source.File{Path: f.Path, Text: file.YAML.Source}, Span: name.Span()}
	f.definition.Store(definition)
	return definition
}
