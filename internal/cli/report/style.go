package report

import "github.com/cleveragents/actionlint/lint"

// Style says how text for people is drawn. The zero Style is plain.
type Style struct {
	Color bool
	// Width is that of the terminal, or 0 if there is none.
	Width int
}

// Paint is an ANSI graphic rendition.
type Paint string

// The paints.
const (
	Bold   Paint = "1"
	Red    Paint = "1;31"
	Green  Paint = "1;32"
	Yellow Paint = "1;33"
	Blue   Paint = "1;34"
	Cyan   Paint = "1;36"
)

// Paint returns text in a paint, if the style has colour.
func (s Style) Paint(paint Paint, text string) string {
	if !s.Color {
		return text
	}
	return "\x1b[" + string(paint) + "m" + text + "\x1b[0m"
}

// SeverityPaint returns the paint of a severity.
func SeverityPaint(severity lint.Severity) Paint {
	return [...]Paint{lint.Info: Cyan, lint.Warning: Yellow, lint.Error: Red}[severity]
}
