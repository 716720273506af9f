package loader

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/schema"
)

// Action returns the typed action, or nil if the file does not load. It holds the values of
// secret variables, so it is for programs and not for output.
func (f *File) Action() *schema.Action {
	scalar := func(node *yamltree.Node) any { return scalarData(node, environment(f.Env).expand) }
	return f.action(converter{text: (*Value).actualText, scalar: scalar, hasSecrets: true})
}

// RedactedAction is Action for output: *** replaces each secret variable's value, password
// and literal credential. A pattern or a bound that is a secret is left out. Any other pattern is whole,
// since calls are judged by it, so it needs [File.Mask] before it is shown.
func (f *File) RedactedAction() *schema.Action {
	return f.action(converter{text: f.redactedText, scalar: f.redactedScalar})
}

func (f *File) redactedText(v *Value) string {
	// Another key can have a password through an alias. A name stays, since it identifies something.
	mayBePassword := v.Key == format.Default || v.wants() == format.Text
	if mayBePassword && f.IsPassword(v.Node) {
		return secret.Redacted
	}
	text := v.Text
	if v.isHidden || mayBePassword && v.Substituted() {
		text = strings.TrimSpace(environment(f.redactedEnv).expand(v.Node.Text))
	}
	if v.Key == format.ValidationPattern {
		return text
	}
	return secret.Mask(text)
}

// RedactedData is [Data] for output, with the secrets redacted as in [File.RedactedAction].
func (f *File) RedactedData(node *yamltree.Node) any { return data(node, f.redactedScalar) }

func (f *File) redactedScalar(node *yamltree.Node) any {
	if f.IsPassword(node) {
		return secret.Redacted
	}
	return scalarData(node, environment(f.redactedEnv).expand)
}

// Argument returns an argument's mapping as a typed value, with its texts as rules see them.
// A key that does not load has its default, and a pattern or a bound that is a secret is left out.
func (o *Object) Argument() schema.Argument {
	return converter{text: func(v *Value) string { return v.Text }}.argument(o)
}

// A converter turns a file's values into those of a typed action, and decides how secrets appear in it.
type converter struct {
	text       func(*Value) string
	scalar     func(*yamltree.Node) any // converts a value in inputs_schema
	hasSecrets bool
}

func (f *File) action(c converter) *schema.Action {
	if !f.Loads() {
		return nil
	}
	top := f.Top
	namespace, name, _ := strings.Cut(c.field(top, format.Name), "/")
	action := &schema.Action{
		SchemaVersion:     c.field(top, format.SchemaVersion),
		Name:              schema.Name{Namespace: namespace, Name: name},
		Description:       c.field(top, format.Description),
		LongDescription:   c.field(top, format.LongDescription),
		StrategyActor:     c.field(top, format.StrategyActor),
		ExecutionActor:    c.field(top, format.ExecutionActor),
		EstimationActor:   c.field(top, format.EstimationActor),
		ReviewActor:       c.field(top, format.ReviewActor),
		ApplyActor:        c.field(top, format.ApplyActor),
		InvariantActor:    c.field(top, format.InvariantActor),
		DefinitionOfDone:  c.field(top, format.DefinitionOfDone),
		Reusable:          top.boolean(format.Reusable),
		ReadOnly:          top.boolean(format.ReadOnly),
		State:             schema.State(c.field(top, format.State)),
		AutomationProfile: c.field(top, format.AutomationProfile),
		CreatedBy:         c.field(top, format.CreatedBy),
		Tags:              c.items(top.Loaded(format.Tags)),
		Invariants:        c.items(top.Loaded(format.Invariants)),
	}
	for i, invariant := range action.Invariants {
		action.Invariants[i] = python.Strip(invariant)
	}
	for _, argument := range f.Arguments {
		action.Arguments = append(action.Arguments, c.argument(argument))
	}
	if inputs := top.Loaded(format.InputsSchema); inputs != nil {
		action.InputsSchema = map[string]any{}
		for _, pair := range inputs.Node.Entries() {
			action.InputsSchema[strings.TrimSpace(KeyText(pair.Key))] = data(pair.Value, c.scalar)
		}
	}
	return action
}

func (c converter) argument(o *Object) schema.Argument {
	isShown := func(v *Value) bool { return v != nil && (c.hasSecrets || !v.Secret) }
	argument := schema.Argument{
		Name:        c.field(o, format.ArgumentName),
		Type:        schema.Type(c.field(o, format.ArgumentType)),
		Required:    o.boolean(format.Required),
		Description: c.field(o, format.ArgumentDescription),
	}
	if pattern := o.Loaded(format.ValidationPattern); isShown(pattern) {
		argument.ValidationPattern = c.text(pattern)
	}
	if bound := o.Loaded(format.MinValue); isShown(bound) {
		argument.MinValue = new(bound.Number)
	}
	if bound := o.Loaded(format.MaxValue); isShown(bound) {
		argument.MaxValue = new(bound.Number)
	}
	switch value := o.Loaded(format.Default); {
	case value == nil:
	case value.Items != nil:
		argument.Default = append([]string{}, c.items(value)...)
	case value.Node.Kind == yamltree.String || value.Node.Kind == yamltree.Binary || !isShown(value):
		argument.Default = c.text(value)
	default:
		argument.Default = Data(value.Node, nil)
	}
	return argument
}

func (c converter) field(o *Object, key *format.Key) string {
	if value := o.Loaded(key); value != nil {
		return c.text(value)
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

func (c converter) items(v *Value) []string {
	if v == nil {
		return nil
	}
	var texts []string
	for _, item := range v.Kept {
		texts = append(texts, c.text(item))
	}
	return texts
}

// Data returns a node as the Go values of schema.Action.InputsSchema. Each text
// value goes through expand, unless that is nil.
func Data(node *yamltree.Node, expand func(string) string) any {
	return data(node, func(scalar *yamltree.Node) any { return scalarData(scalar, expand) })
}

func data(node *yamltree.Node, scalar func(*yamltree.Node) any) any {
	switch node.Kind {
	case yamltree.Sequence, yamltree.Set:
		items := make([]any, len(node.Items))
		for i, item := range node.Items {
			items[i] = data(item, scalar)
		}
		return items
	case yamltree.Tuple:
		return []any{Data(node.Pairs[0].Key, nil), Data(node.Pairs[0].Value, nil)}
	case yamltree.Mapping:
		entries := make(map[string]any, len(node.Entries()))
		for _, pair := range node.Entries() {
			entries[KeyText(pair.Key)] = data(pair.Value, scalar)
		}
		return entries
	}
	return scalar(node)
}

func scalarData(node *yamltree.Node, expand func(string) string) any {
	switch node.Kind {
	case yamltree.Bool:
		return node.Bool()
	case yamltree.Int:
		if node.Int().IsInt64() {
			return node.Int().Int64()
		}
		return new(big.Int).Set(node.Int()) // a program may change it
	case yamltree.Float:
		return node.Float()
	case yamltree.String, yamltree.Timestamp:
		if expand != nil {
			return expand(node.Text)
		}
		return node.Text
	case yamltree.Binary:
		return node.Bytes()
	case yamltree.Invalid: // such as the file after an !include, which two versions may differ in
		if node.IsScalar() {
			return node.Text
		}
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
