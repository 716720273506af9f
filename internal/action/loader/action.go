package loader

import (
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/schema"
)

// Action returns the typed action, or nil if the file does not load.
func (f *File) Action() *schema.Action {
	if !f.Loads() {
		return nil
	}
	top := f.Top
	namespace, name, _ := strings.Cut(top.text(format.Name), "/")
	action := &schema.Action{
		SchemaVersion:     top.text(format.SchemaVersion),
		Name:              schema.Name{Namespace: namespace, Name: name},
		Description:       top.text(format.Description),
		LongDescription:   top.text(format.LongDescription),
		StrategyActor:     top.text(format.StrategyActor),
		ExecutionActor:    top.text(format.ExecutionActor),
		EstimationActor:   top.text(format.EstimationActor),
		ReviewActor:       top.text(format.ReviewActor),
		ApplyActor:        top.text(format.ApplyActor),
		InvariantActor:    top.text(format.InvariantActor),
		DefinitionOfDone:  top.text(format.DefinitionOfDone),
		Reusable:          top.boolean(format.Reusable),
		ReadOnly:          top.boolean(format.ReadOnly),
		State:             schema.State(top.text(format.State)),
		AutomationProfile: top.text(format.AutomationProfile),
		CreatedBy:         top.text(format.CreatedBy),
		Tags:              top.Loaded(format.Tags).texts(),
		Invariants:        top.Loaded(format.Invariants).texts(),
	}
	for i, invariant := range action.Invariants {
		action.Invariants[i] = python.Strip(invariant)
	}
	for _, argument := range f.Arguments {
		action.Arguments = append(action.Arguments, argument.Argument())
	}
	if inputs := top.Loaded(format.InputsSchema); inputs != nil {
		action.InputsSchema = map[string]any{}
		for _, pair := range inputs.Node.Entries() {
			action.InputsSchema[strings.TrimSpace(KeyText(pair.Key))] = Data(pair.Value, f.Expand)
		}
	}
	return action
}

// Argument returns an argument's mapping as a typed value. A key that does not load has its default.
func (o *Object) Argument() schema.Argument {
	argument := schema.Argument{
		Name:              o.text(format.ArgumentName),
		Type:              schema.Type(o.text(format.ArgumentType)),
		Required:          o.boolean(format.Required),
		Description:       o.text(format.ArgumentDescription),
		ValidationPattern: o.text(format.ValidationPattern),
	}
	if bound := o.Loaded(format.MinValue); bound != nil {
		argument.MinValue = new(bound.Number)
	}
	if bound := o.Loaded(format.MaxValue); bound != nil {
		argument.MaxValue = new(bound.Number)
	}
	switch value := o.Loaded(format.Default); {
	case value == nil:
	case value.Items != nil:
		argument.Default = append([]string{}, value.texts()...)
	case value.Node.Kind == yamltree.String || value.Node.Kind == yamltree.Binary:
		argument.Default = value.Text
	default:
		argument.Default = Data(value.Node, nil)
	}
	return argument
}

func (o *Object) text(key *format.Key) string {
	if value := o.Loaded(key); value != nil {
		return value.Text
	}
	if key.Nullable {
		return ""
	}
	return strings.Trim(key.Default, `"`)
}

func (o *Object) boolean(key *format.Key) bool {
	if value := o.Loaded(key); value != nil {
		return value.Bool
	}
	return key.Default == "true"
}

func (v *Value) texts() []string {
	if v == nil {
		return nil
	}
	var texts []string
	for _, item := range v.kept() {
		texts = append(texts, item.Text)
	}
	return texts
}

// Data returns a node as the Go values of schema.Action.InputsSchema. Each text
// value goes through expand, unless that is nil.
func Data(node *yamltree.Node, expand func(string) string) any {
	switch node.Kind {
	case yamltree.Bool:
		return node.Bool()
	case yamltree.Int:
		if node.Int().IsInt64() {
			return node.Int().Int64()
		}
		return node.Int()
	case yamltree.Float:
		return node.Float()
	case yamltree.String, yamltree.Timestamp:
		if expand != nil {
			return expand(node.Text)
		}
		return node.Text
	case yamltree.Binary:
		return node.Bytes()
	case yamltree.Sequence, yamltree.Set:
		items := make([]any, len(node.Items))
		for i, item := range node.Items {
			items[i] = Data(item, expand)
		}
		return items
	case yamltree.Tuple:
		return []any{Data(node.Pairs[0].Key, nil), Data(node.Pairs[0].Value, nil)}
	case yamltree.Mapping:
		entries := make(map[string]any, len(node.Entries()))
		for _, pair := range node.Entries() {
			entries[KeyText(pair.Key)] = Data(pair.Value, expand)
		}
		return entries
	}
	return nil
}

// KeyText returns a key as JSON would have it: the key `on` becomes "true".
func KeyText(key *yamltree.Node) string {
	switch key.Kind {
	case yamltree.Null:
		return "null"
	case yamltree.Bool:
		return strconv.FormatBool(key.Bool())
	case yamltree.Int, yamltree.Float:
		return python.Str(Data(key, nil))
	case yamltree.Binary:
		return key.Bytes()
	}
	return key.Text
}
