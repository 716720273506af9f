package index

import (
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/schema"
)

// Definition is a file that defines a name, in more detail than its facts give.
type Definition struct {
	File *source.NamedText
	// Span is the place of the name.
	Span source.Span
	// Action has its secrets redacted. It is nil unless the file is an action that loads,
	// or would if the variables in its actors were set.
	Action *schema.Action
	// Arguments has the place of each argument's name, and Uses that of each actor and the profile.
	Arguments map[string]source.Span
	Uses      map[*format.Key]source.Span
}

// Definition reads the file again, once. It returns nil if the file is gone or no longer defines Name.
func (f *Facts) Definition() *Definition {
	if known := f.definition.Load(); known != nil || f.Name == "" {
		return known
	}
	file, err := f.Origin.Load()
	if err != nil {
		return nil
	}
	return f.Define(file)
}

// Define makes the definition from a file that is still loaded, so that [Facts.Definition] need not read it again.
// It changes the file, which no rule may see afterwards.
func (f *Facts) Define(file *loader.File) *Definition {
	name := file.Top.Loaded(format.Name)
	if name == nil || name.Text != f.Name {
		return nil
	}
	for _, field := range file.Top.Fields {
		// Where the action is created the variable is set, and which actor it names makes no call fail.
		if field.Verdict == loader.NeedsEnv && field.Key.IsActor() {
			field.Verdict = loader.Valid
		}
	}
	definition := &Definition{
		File: &source.NamedText{Path: f.Path, Text: file.YAML.Source}, Span: name.Span(), Action: file.RedactedAction(),
		Arguments: map[string]source.Span{}, Uses: map[*format.Key]source.Span{},
	}
	for _, argument := range file.Arguments {
		if name := argument.Loaded(format.ArgumentName); name != nil {
			definition.Arguments[name.Text] = name.Span()
		}
	}
	for _, use := range f.Uses {
		if field := file.Top.Field(use.Key); field != nil {
			definition.Uses[use.Key] = field.Span()
		}
	}
	f.definition.Store(definition)
	return definition
}
