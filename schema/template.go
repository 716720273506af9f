package schema

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/python"
)

// PlaceholderError is the error of a template that has placeholders with no value.
type PlaceholderError struct {
	// Names holds each such placeholder once, in the order of the text.
	Names []string
}

func (e *PlaceholderError) Error() string {
	return "no value for ${" + strings.Join(e.Names, "}, ${") + "}"
}

// Render fills in $name and ${name} as Python's string.Template does, and turns $$ into $.
// Values are written as by Python's str: True, 2.0, ['a', 'b']. Its error is a [*PlaceholderError].
func Render(template string, values map[string]any) (string, error) {
	var missing []string
	seen := map[string]bool{}
	text := python.SafeSubstitute(template, func(name string) (string, bool) {
		value, ok := values[name]
		if !ok && !seen[name] {
			missing = append(missing, name)
			seen[name] = true
		}
		return python.Str(value), ok
	})
	if missing != nil {
		return "", &PlaceholderError{missing}
	}
	return text, nil
}

// RenderDescription is [Render] on the description.
func (a *Action) RenderDescription(values map[string]any) (string, error) {
	return Render(a.Description, values)
}

// RenderDefinitionOfDone is [Render] on the definition of done.
func (a *Action) RenderDefinitionOfDone(values map[string]any) (string, error) {
	return Render(a.DefinitionOfDone, values)
}
