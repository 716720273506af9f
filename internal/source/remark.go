package source

import "fmt"

// Remark is one line about a path that is no finding: why it was skipped, or could not be read.
type Remark struct {
	Path string
	// Position is zero unless the remark is about a place in the file.
	Position Position
	Text     string
}

func (r Remark) Error() string {
	switch {
	case r.Path == "":
		return r.Text
	case r.Position.Line > 0:
		return fmt.Sprintf("%s:%d:%d: %s", r.Path, r.Position.Line, r.Position.Column, r.Text)
	}
	return r.Path + ": " + r.Text
}

// Remark returns a remark about the start of span.
func (f *File) Remark(span Span, text string) Remark {
	return Remark{f.Path, f.Index().Position(span.Start), text}
}
