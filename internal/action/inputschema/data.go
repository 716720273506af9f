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

func isList(node *yamltree.Node) bool {
	return node.Kind == yamltree.Sequence || node.Kind == yamltree.Set
}

// isWordForBoolean recognises yes, no, on and off, which their author may have meant as text.
func isWordForBoolean(node *yamltree.Node) bool {
	return node.Kind == yamltree.Bool && !node.Tagged && len(node.Text) < len("true")
}

func holdsVariable(text string) bool {
	for range loader.References(text) {
		return true
	}
	return false
}

// toData returns a node as the values that the library takes.
func toData(node *yamltree.Node, text func(*yamltree.Node) string) any {
	switch {
	case isText(node):
		return text(node)
	case isList(node):
		items := make([]any, len(node.Items))
		for i, item := range node.Items {
			items[i] = toData(item, text)
		}
		return items
	case node.Kind == yamltree.Mapping || node.Kind == yamltree.Tuple:
		entries := make(map[string]any, len(node.Entries()))
		for _, pair := range node.Entries() {
			entries[loader.KeyText(pair.Key)] = toData(pair.Value, text)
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

// floatData gives stand-ins for NaN and the infinities, on which the library panics.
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

// anyInside reports whether test holds for node or a value in it, with aliases followed.
func anyInside(node *yamltree.Node, test func(*yamltree.Node) bool) bool {
	for _, item := range node.Items {
		if anyInside(item, test) {
			return true
		}
	}
	for _, pair := range node.Entries() {
		if anyInside(pair.Value, test) {
			return true
		}
	}
	return test(node)
}
