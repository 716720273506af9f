package validate

import (
	"strconv"

	"github.com/cleveragents/actionlint/internal/action/inputschema"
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
	repeats map[*inputschema.Part]int
}

// countVisit returns about how often the value has been validated against s. Most values get
// so few visits that they need no map.
func (v *value) countVisit(s *inputschema.Part) int {
	const uncounted = 16
	v.visits++
	if v.visits == uncounted {
		v.repeats = map[*inputschema.Part]int{}
	} else if v.visits > uncounted {
		v.repeats[s]++
	}
	return v.repeats[s]
}

// read fills in the data of a value and its parts. Text returns a text node as it loads.
func (v *value) read(text func(*yamltree.Node) string, each func(*value)) {
	each(v)
	switch node := v.node; {
	case node.IsList():
		data := make([]any, len(node.Items))
		v.data = data
		v.items = make([]*value, len(data))
		for i, item := range node.Items {
			v.items[i] = &value{node: item, parent: v, index: i}
			v.items[i].read(text, each)
			data[i] = v.items[i].data
		}
	case node.Kind == yamltree.Mapping || node.Kind == yamltree.Tuple:
		data := make(map[string]any, len(node.Entries()))
		v.data = data
		v.fields = make(map[string]*value, len(node.Entries()))
		for _, pair := range node.Entries() {
			field := &value{node: pair.Value, parent: v, key: pair.Key, name: loader.KeyText(pair.Key)}
			field.read(text, each)
			v.fields[field.name] = field
			data[field.name] = field.data
		}
	default:
		v.data = inputschema.ToData(node, text)
	}
}

// nameAsValue returns the name of a property as a value of its own.
func (v *value) nameAsValue() *value {
	return &value{data: v.name, node: v.key, parent: v.parent, key: v.key, name: v.name, isName: true}
}

func (v *value) span() source.Span { return yamltree.Pair{Key: v.key, Value: v.node}.ValueSpan() }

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
	if text, isText := v.data.(string); isText {
		return "the text " + message.Quote(text)
	}
	return inputschema.Describe(v.node)
}
