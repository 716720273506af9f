package loader

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// judge gives v the verdict of pydantic's lax mode, and the value that it loads as.
func (f *File) judge(v *Value) {
	kind := v.Node.Kind
	want := v.wants()
	wantsList := want == format.TextList || want == format.ArgumentList || want == format.AnyArgumentValue
	switch {
	case kind == yamltree.Invalid:
		v.Verdict = Unreadable
	case v.Role == Item && v.Key.Type == format.ArgumentList:
		f.judgeArgument(v)
	case kind == yamltree.Null:
		v.judgeNull()
	case kind == yamltree.String:
		f.judgeString(v)
	case kind == yamltree.Binary && utf8.ValidString(v.Node.Bytes()):
		v.judgeText(v.Node.Bytes(), false)
	case kind == yamltree.Bool || kind == yamltree.Int || kind == yamltree.Float:
		v.judgeNumber()
	case v.Node.IsList() && wantsList:
		f.judgeItems(v)
	case kind == yamltree.Mapping && want == format.Mapping:
		f.judgeKeys(v)
	default:
		v.Verdict = WrongType
	}
}

// wants returns the type that the value must have.
func (v *Value) wants() format.Type {
	if v.Role != Whole {
		return format.Text
	}
	return v.Key.Type
}

func (v *Value) judgeNull() {
	switch {
	case v.Role == Whole && v.Key == format.Invariants:
		v.Verdict = Legacy
	case v.Role != Whole || !v.Key.Nullable:
		v.Verdict = WrongType
	}
}

func (f *File) judgeArgument(v *Value) {
	if v.Node.Kind != yamltree.Mapping {
		v.Verdict, v.Text = WrongType, v.Node.Text
		return
	}
	f.Arguments = append(f.Arguments, f.object(v.Node, format.ArgumentKeys))
}

func (f *File) judgeItems(v *Value) {
	v.Items = make([]*Value, len(v.Node.Items))
	items := make([]Value, len(v.Items))
	for i, node := range v.Node.Items {
		item := &items[i]
		*item = Value{Key: v.Key, KeyNode: v.KeyNode, Node: node, Parent: v.Node, Role: Item}
		v.Items[i] = item
		f.Values = append(f.Values, item)
		f.judge(item)
	}
	v.Kept = v.Items
	if v.Key == format.Invariants && markDropped(v.Items) {
		v.Kept = slices.DeleteFunc(slices.Clone(v.Items), func(item *Value) bool { return item.Dropped })
	}
}

// markDropped marks the invariants that the loader drops, and reports whether there are any.
func markDropped(invariants []*Value) (found bool) {
	seen := make(map[string]bool, min(len(invariants), 8))
	for _, invariant := range invariants {
		if invariant.Loads() {
			text := python.Strip(invariant.actualText())
			invariant.Dropped = text == "" || seen[text]
			seen[text] = true
			found = found || invariant.Dropped
		}
	}
	return found
}

// judgeKeys judges the keys of inputs_schema, which must be text.
func (f *File) judgeKeys(v *Value) {
	for _, pair := range v.Node.Entries() {
		key := Value{Key: v.Key, KeyNode: v.KeyNode, Node: pair.Key, Parent: v.Node, Role: SubKey}
		f.judge(&key)
		if !key.Loads() {
			f.Values = append(f.Values, new(key))
		}
	}
}

// judgeString substitutes the variables in a text, and judges the result.
func (f *File) judgeString(v *Value) {
	text := v.Node.Text
	if f.HasEnv() && v.Role != SubKey && v.Parent.Kind != yamltree.Set {
		text, v.replacements = substitute(text, f.Env)
	}
	v.judgeText(text, true)
	if !v.Loads() && v.Verdict != Surrogate && f.loadsInSomeEnvironment(v) {
		v.Verdict = NeedsEnv
	}
	if v.Substituted() {
		f.hideSecrets(v)
	}
}

// judgeText judges a Python str, or bytes that decode to one.
func (v *Value) judgeText(text string, isStr bool) {
	v.setText(text)
	converted := true
	switch v.wants() {
	case format.Boolean:
		v.Bool, converted = LaxBool(text)
		v.Verdict = Coerced
	case format.Number:
		v.Number, converted = laxFloat(text)
		v.Verdict = Coerced
	case format.TextList, format.ArgumentList, format.Mapping:
		converted = false
	default:
		v.Verdict = v.textVerdict(text, isStr)
	}
	if !converted {
		v.Verdict = WrongType
	}
}

// setText strips text, and remembers by how much so that an offset in it can be located.
func (v *Value) setText(text string) {
	v.Text = strings.TrimSpace(text)
	v.stripped = 0
	if len(v.Text) < len(text) {
		v.stripped = len(text) - len(strings.TrimLeftFunc(text, unicode.IsSpace))
	}
}

// textVerdict judges a text against the limits of a key that takes text.
func (v *Value) textVerdict(text string, isStr bool) Verdict {
	key := v.Key
	if _, _, found := yamltree.Surrogates(text); found {
		return Surrogate
	}
	switch {
	case v.Role != Whole: // the limits are not for items
	case key.MaxLength > 0 && len(v.Text) > key.MaxLength && utf8.RuneCountInString(v.Text) > key.MaxLength:
		return TooLong
	case key.Type == format.Namespaced && !format.IsNamespaced(v.Text),
		key.Type == format.Identifier && !python.IsIdentifier(v.Text):
		return Malformed
	case key.NonEmpty && v.Text == "":
		return Blank
	case key.Type == format.Enum:
		if _, ok := key.Choice(v.Text); ok {
			return Valid
		}
		written := python.Strip(text)
		canonical, ok := key.Canonical(written)
		if !ok || !isStr || canonical == written {
			return Malformed
		}
		v.Text = canonical
		return Legacy
	}
	return Valid
}

// judgeNumber judges a boolean, an integer or a float, which Python converts freely.
func (v *Value) judgeNumber() {
	isBool := v.Node.Kind == yamltree.Bool
	if !isBool {
		v.Number = v.Node.Float()
	} else if v.Node.Bool() {
		v.Number = 1
	}
	v.Bool = v.Number == 1
	overflows := v.Node.Kind == yamltree.Int && math.IsInf(v.Number, 0)
	switch want := v.wants(); {
	case want == format.AnyArgumentValue:
	case want == format.Boolean && (v.Number == 0 || v.Number == 1):
		if !isBool {
			v.Verdict = Coerced
		}
	case want == format.Number && !overflows:
		if isBool {
			v.Verdict = Coerced
		}
	default:
		v.Verdict = WrongType
	}
}

// LaxBool reads the words that pydantic takes for a boolean. It does not strip them.
func LaxBool(text string) (value, ok bool) {
	switch strings.ToLower(text) {
	case "1", "on", "t", "true", "y", "yes":
		return true, true
	case "0", "off", "f", "false", "n", "no":
		return false, true
	}
	return false, false
}

// laxFloat reads text as pydantic does: stripped, or else without its single underscores.
func laxFloat(text string) (float64, bool) {
	if !strings.Contains(text, "_") {
		text = strings.TrimSpace(text)
	} else if !strings.HasPrefix(text, "_") && !strings.HasSuffix(text, "_") && !strings.Contains(text, "__") {
		text = strings.ReplaceAll(text, "_", "")
	}
	if strings.EqualFold(text, "+nan") || strings.EqualFold(text, "-nan") {
		return math.NaN(), true
	}
	value, err := strconv.ParseFloat(text, 64)
	return value, (err == nil || errors.Is(err, strconv.ErrRange)) && !strings.ContainsAny(text, "xX_")
}

// Judge returns the verdict that node would get as the value of key, with no variable set.
func Judge(key *format.Key, node *yamltree.Node) Verdict {
	trial := &File{YAML: new(yamltree.Document), Values: []*Value{{Key: key, Node: node, Parent: node}}}
	trial.judge(trial.Values[0])
	for _, v := range trial.Values {
		if !v.Loads() && v.Key == key { // the value or one of its items, but no key of an argument
			return v.Verdict
		}
	}
	return Valid
}
