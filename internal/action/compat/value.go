package compat

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// A value is what a key or an item holds in one version. The zero value is an absent one.
type value struct {
	// data is what it loads as, with its secrets. For a value that does not load, it is what is written.
	data any
	// shown is data for output.
	shown any
	// unset names the variables in it that have no value.
	unset []string
	// isBroken says that it does not load, whatever the variables hold.
	isBroken bool
	isSecret bool
}

func known(data any) value { return value{data: data, shown: data} }

func (v value) equals(other value) bool {
	return v.isBroken == other.isBroken && identity(v.data) == identity(other.data)
}

// isRedacted reports whether output shows less than the value holds.
func (v value) isRedacted() bool { return strings.Contains(identity(v.shown), secret.Redacted) }

func (v value) text() string {
	text, _ := v.data.(string)
	return text
}

func (v value) shownText() string {
	text, _ := v.shown.(string)
	return text
}

// String words the value for a message.
func (v value) String() string { return showData(v.shown) }

// mayEqual reports whether two texts are equal, or could be once their variables have values.
func (v value) mayEqual(other value) bool {
	if v.unset == nil && other.unset == nil {
		return v.equals(other)
	}
	start, end := v.fixedEnds()
	otherStart, otherEnd := other.fixedEnds()
	startsAgree := strings.HasPrefix(start, otherStart) || strings.HasPrefix(otherStart, start)
	endsAgree := strings.HasSuffix(end, otherEnd) || strings.HasSuffix(otherEnd, end)
	return startsAgree && endsAgree
}

// fixedEnds returns the text before the first variable, and the text after the last.
func (v value) fixedEnds() (start, end string) {
	text := v.text()
	references := slices.Collect(loader.References(text))
	if references == nil {
		return text, text
	}
	return text[:references[0].Span.Start], text[references[len(references)-1].Span.End:]
}

// identity is equal for equal data. Unlike reflect.DeepEqual, it takes NaN for itself.
func identity(data any) string { return fmt.Sprintf("%T %#v", data, data) }

func number(data any) (float64, bool) {
	switch data := data.(type) {
	case int64:
		return float64(data), true
	case *big.Int:
		rounded, _ := data.Float64()
		return rounded, true
	case float64:
		return data, true
	}
	return 0, false
}

func showData(data any) string {
	switch data := data.(type) {
	case string:
		return message.Quote(data)
	case bool:
		return fmt.Sprint(data)
	case nil:
		return "none"
	}
	return message.Brief(python.Str(data))
}

// A reader takes the values out of one version of a file.
type reader struct {
	*loader.File
	// other is the version that it is compared with, or nil. Its secrets must not show either.
	other *loader.File
}

// node reads a node as plain data, with its variables substituted.
func (r reader) node(node *yamltree.Node) value {
	var v value
	v.data = loader.Data(node, func(text string) string {
		v.unset = append(v.unset, r.unsetIn(text, r.IsVariable)...)
		return r.ExpandAll(text)
	})
	v.shown = r.forOutput(r.RedactedData(node))
	return v
}

// mask redacts the secrets of both versions.
func (r reader) mask(text string) string {
	if r.other != nil {
		text = r.other.Mask(text)
	}
	return r.Mask(text)
}

// unsetIn returns the names that text refers to, that have no value, and that isVariable takes.
func (r reader) unsetIn(text string, isVariable func(name string) bool) (names []string) {
	for reference := range loader.References(text) {
		if _, isSet := r.Env(reference.Name); !isSet && isVariable(reference.Name) {
			names = append(names, reference.Name)
		}
	}
	return names
}

func anyName(string) bool { return true }

// forOutput returns a copy of data that has no credential, and no number that JSON lacks.
func (r reader) forOutput(data any) any {
	switch data := data.(type) {
	case string:
		return r.mask(data)
	case float64:
		if math.IsNaN(data) || math.IsInf(data, 0) {
			return python.Str(data)
		}
	case []any:
		items := make([]any, len(data))
		for i, item := range data {
			if word, isText := item.(string); isText { // such as one of a server's args
				item = secret.MaskWord(word)
			}
			items[i] = r.forOutput(item)
		}
		return items
	case map[string]any:
		entries := make(map[string]any, len(data))
		for key, entry := range data {
			entries[r.mask(key)] = r.forOutput(entry)
		}
		return entries
	}
	return data
}
