package inputschema

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// isText counts what JSON has no other form for: a date and binary data.
func isText(node *yamltree.Node) bool {
	return node.Kind == yamltree.String || node.Kind == yamltree.Timestamp || node.Kind == yamltree.Binary
}

// IsWordForBoolean recognises yes, no, on and off, which their author may have meant as text.
func IsWordForBoolean(node *yamltree.Node) bool {
	return node.Kind == yamltree.Bool && !node.Tagged && len(node.Text) < len("true")
}

// ToData returns a node as the values that the library takes.
func ToData(node *yamltree.Node, text func(*yamltree.Node) string) any {
	switch {
	case isText(node):
		return text(node)
	case node.IsList():
		items := make([]any, len(node.Items))
		for i, item := range node.Items {
			items[i] = ToData(item, text)
		}
		return items
	case node.Kind == yamltree.Mapping || node.Kind == yamltree.Tuple:
		entries := make(map[string]any, len(node.Entries()))
		for _, pair := range node.Entries() {
			entries[loader.KeyText(pair.Key)] = ToData(pair.Value, text)
		}
		return entries
	case node.Kind == yamltree.Bool:
		return node.Bool()
	case node.Kind == yamltree.Int && node.Int().BitLen() <= maxIntegerBits:
		return json.Number(node.Int().String())
	case node.Kind == yamltree.Int:
		return beyondIntegers(node.Int().Sign() < 0, "")
	case node.Kind == yamltree.Float:
		return floatData(node.Float())
	}
	return nil
}

// maxIntegerBits keeps the library's exact arithmetic quick. Larger integers count as one.
const maxIntegerBits = 2048

// floatData gives substitutes for NaN and the infinities, on which the library panics.
func floatData(number float64) any {
	switch {
	case math.IsNaN(number):
		return "NaN"
	case math.IsInf(number, 0):
		return beyondIntegers(number < 0, ".5")
	case number == 0: // -0 too, so that equal numbers are written alike
		return json.Number("0")
	}
	return json.Number(strconv.FormatFloat(number, 'f', -1, 64))
}

func beyondIntegers(negative bool, fraction string) json.Number {
	digits := strings.Repeat("9", maxIntegerBits/3) + fraction
	if negative {
		digits = "-" + digits
	}
	return json.Number(digits)
}

// Texts returns the text that data is, or those in the list that it is.
func Texts(data any) []string {
	list, isList := data.([]any)
	if !isList {
		list = []any{data}
	}
	var found []string
	for _, item := range list {
		if text, ok := item.(string); ok {
			found = append(found, text)
		}
	}
	return found
}
