package workspace

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/lint"
)

// Action is all that is kept of a file for the sake of the others.
type Action struct {
	Location
	// Name is "" if the file has no valid one.
	Name string

	path string
	uses []use
}

// use is an actor or a profile, with the key that names it.
type use struct {
	key  *format.Key
	name string
}

// Location is where an action's name is written.
type Location struct {
	URI        string
	Start, End Point
}

// Point is a place as an editor counts: from 0, in UTF-16 units.
type Point struct{ Line, Character int }

// summarise copies each text, so that the file's own can be freed.
func summarise(uri string, result *lint.Result) *Action {
	if result.File == nil || result.File.Top == nil {
		return nil
	}
	action := &Action{Location: Location{URI: uri}, path: result.Path}
	if definition := result.Definition(); definition != nil {
		action.Name = strings.Clone(definition.Name)
		action.Start.Line, action.Start.Character = result.Index().UTF16(definition.Span.Start)
		action.End.Line, action.End.Character = result.Index().UTF16(definition.Span.End)
	}
	for _, field := range result.File.Top.Fields {
		isUse := field.Key.IsActor() || field.Key == format.AutomationProfile
		if isUse && field.Loads() && field.Text != "" && result.File.Mask(field.Text) == field.Text {
			action.uses = append(action.uses, use{field.Key, strings.Clone(field.Text)})
		}
	}
	return action
}
