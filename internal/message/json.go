package message

import (
	"encoding/json"
	"strings"
)

// JSON returns a value as JSON for people to read, with no line break at its end. It is on one line if indent is "".
func JSON(value any, indent string) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	err := encoder.Encode(value)
	return withoutLogCommands(strings.TrimSpace(text.String()), `\u005b`), err
}
