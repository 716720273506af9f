package workspace

import (
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/run"
)

// Action is what the server keeps of every action file, open or not.
type Action struct {
	*index.Facts
	// Location is where the name is written.
	Location
}

// Location is a range in a document.
type Location struct {
	URI        string
	Start, End Point
}

// Point is a place as an editor counts: from 0, in UTF-16 units.
type Point struct{ Line, Character int }

// actionOf returns nil if the file is not an action.
func actionOf(file *run.File, uri, identity string) *Action {
	if file.Result == nil || file.File == nil || file.File.Top == nil {
		return nil
	}
	file.Facts.ID = identity
	action := &Action{file.Facts, Location{URI: uri}}
	if name := file.File.Top.Loaded(format.Name); name != nil {
		action.Start.Line, action.Start.Character = file.Index().UTF16(name.Span().Start)
		action.End.Line, action.End.Character = file.Index().UTF16(name.Span().End)
	}
	return action
}
