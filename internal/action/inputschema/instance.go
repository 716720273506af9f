package inputschema

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// A value is a part of an instance, both as the library sees it and as it is written.
type value struct {
	data   any
	node   *yamltree.Node
	parent *value
	key    *yamltree.Node // nil unless it is a property
	name   string         // of the property, or of the whole instance as the subject of a sentence
	index  int
	isName bool // it stands for the name of a property
	fields map[string]*value
	items  []*value

	visits  int
	repeats map[*subschema]int
}

// countVisit returns about how often the value has been held against s. Most values get
// so few visits that they need no map.
func (v *value) countVisit(s *subschema) int {
	const uncounted = 16
	if v.visits++; v.visits > uncounted {
		put(&v.repeats, s, v.repeats[s]+1)
	}
	return v.repeats[s]
}

// instanceReader turns nodes into values.
type instanceReader struct {
	scalar func(*yamltree.Node) any
	key    func(*yamltree.Node) string
	size   int
	// notNumbers are the places of NaN, which no schema can judge.
	notNumbers []*value
}

func yamlReader(text func(*yamltree.Node) string) *instanceReader {
	return &instanceReader{scalar: func(node *yamltree.Node) any { return toData(node, text) }, key: loader.KeyText}
}

func jsonReader() *instanceReader {
	return &instanceReader{scalar: jsonScalar, key: func(node *yamltree.Node) string { return joinSurrogates(node.Text) }}
}

func (r *instanceReader) read(v *value) *value {
	r.size++
	switch node := v.node; {
	case isList(node):
		data := make([]any, len(node.Items))
		v.data, v.items = data, make([]*value, len(data))
		for i, item := range node.Items {
			v.items[i] = r.read(&value{node: item, parent: v, index: i})
			data[i] = v.items[i].data
		}
	case node.Kind == yamltree.Mapping || node.Kind == yamltree.Tuple:
		data := make(map[string]any, len(node.Entries()))
		v.data, v.fields = data, make(map[string]*value, len(node.Entries()))
		for _, pair := range node.Entries() {
			field := r.read(&value{node: pair.Value, parent: v, key: pair.Key, name: r.key(pair.Key)})
			v.fields[field.name], data[field.name] = field, field.data
		}
	default:
		if v.data = r.scalar(node); node.Kind == yamltree.Float && math.IsNaN(node.Float()) {
			r.notNumbers = append(r.notNumbers, v)
		}
	}
	return v
}

// jsonScalar reads a scalar as JSON does, where 1e3 is a number and no word but three has a meaning.
func jsonScalar(node *yamltree.Node) any {
	text := node.Text
	switch {
	case node.Style != yamltree.Plain || node.Tagged:
		return toData(node, func(*yamltree.Node) string { return joinSurrogates(text) })
	case text == "" || text == "null":
		return nil
	case text == "true" || text == "false":
		return text == "true"
	case !json.Valid([]byte(text)):
		return text
	case node.Kind == yamltree.Int:
		return toData(node, nil)
	}
	number, _ := strconv.ParseFloat(text, 64) // an infinity if it is out of range, as in Python
	return floatData(number)
}

// joinSurrogates makes one character of each escaped pair, which YAML keeps as two of three bytes.
func joinSurrogates(text string) string {
	if !strings.Contains(text, "\xed") {
		return text
	}
	half := func(at int) rune {
		if at+3 > len(text) || text[at] != 0xed {
			return 0
		}
		return 0xd000 | rune(text[at+1]&0x3f)<<6 | rune(text[at+2]&0x3f)
	}
	var out strings.Builder
	for at := 0; at < len(text); at++ {
		if r := utf16.DecodeRune(half(at), half(at+3)); r > math.MaxUint16 {
			out.WriteRune(r)
			at += 5
		} else {
			out.WriteByte(text[at])
		}
	}
	return out.String()
}

// nameAsValue returns the name of a property as a value of its own.
func (v *value) nameAsValue() *value {
	return &value{data: v.name, node: v.key, parent: v.parent, key: v.key, name: v.name, isName: true}
}

func (v *value) span() source.Span { return valueSpan(v.key, v.node) }

// subject names the value at the start of a sentence.
func (v *value) subject() string {
	switch {
	case v.parent == nil:
		return v.name
	case v.isName:
		return "The name " + message.Quote(v.name)
	case v.key != nil:
		return "The property " + message.Quote(v.name)
	case v.parent.key != nil:
		return "Item " + strconv.Itoa(v.index+1) + " of " + message.Quote(v.parent.name)
	}
	return "Item " + strconv.Itoa(v.index+1)
}

func (v *value) describe() string {
	switch data := v.data.(type) {
	case string:
		return "the text " + message.Quote(data)
	case json.Number:
		return "the number " + message.Brief(v.node.Text)
	}
	return describe(v.node)
}
