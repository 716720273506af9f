package source

import "fmt"

// Note is one line about a path that is no finding: why it was skipped, or could not be read.
type Note struct {
	Path string
	// Position is zero unless the note is about a place in the file.
	Position Position
	Text     string
}

func (n Note) Error() string {
	switch {
	case n.Path == "":
		return n.Text
	case n.Position.Line > 0:
		return fmt.Sprintf("%s:%d:%d: %s", n.Path, n.Position.Line, n.Position.Column, n.Text)
	}
	return n.Path + ": " + n.Text
}

// Note returns a note about the start of span.
func (t *NamedText) Note(span Span, text string) Note {
	return Note{t.Path, t.Index().Position(span.Start), text}
}
