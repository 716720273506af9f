package loader

import (
	"sort"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/prose"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// Verdict is what the loader makes of one value.
type Verdict uint8

// The verdicts. The first three load.
const (
	Valid      Verdict = iota
	Coerced            // a boolean or a number written as something else
	Legacy             // a form that only the domain model is known to take
	NeedsEnv           // loads only if a ${VAR} in it is set
	Unreadable         // already reported as a YAML problem
	WrongType
	Surrogate // text with an escaped surrogate
	Blank
	TooLong
	Malformed // text that is not the name, identifier or choice that the key asks for
)

// Role says which part of its key's value a Value is.
type Role uint8

// The roles.
const (
	Whole  Role = iota // the key's value
	Item               // an item of the key's list
	SubKey             // a key of the key's mapping; recorded only when it is refused
)

// Value is one value of a known key.
type Value struct {
	Key     *format.Key
	KeyNode *yamltree.Node
	Node    *yamltree.Node
	// Parent is the mapping that has the key, or the collection that has the item.
	Parent *yamltree.Node
	// Text is text as it loads: substituted and stripped, and a Legacy choice in its usual form.
	// Only a secret variable stays as ${NAME}, so that no message or fix can hold a part of its value.
	Text   string
	Number float64
	// Items are the values of a list, and Kept those that the loader does not drop.
	Items, Kept []*Value

	Role    Role
	Verdict Verdict
	Bool    bool
	// Dropped marks an invariant that is blank or repeats an earlier one.
	Dropped bool
	// Secret marks a value that has a secret variable or is a password. Nothing that depends
	// on what it really holds, such as its Number or whether it fits a pattern, may be reported.
	Secret bool

	isHidden     bool        // whether Text leaves out a secret variable
	actual       string      // Text with the secret variables substituted too
	code         *prose.Code // of Text; nil until asked
	stripped     int         // bytes stripped from the start of Text
	replacements []replacement
}

// replacement is a ${VAR} that was substituted.
type replacement struct {
	written, substituted source.Span // in the node's text, and in the text after substitution
}

// Loads reports whether the loader accepts the value itself. Its Items have their own verdicts.
func (v *Value) Loads() bool { return v.Verdict <= Legacy }

// Pair returns the key and the value as nodes.
func (v *Value) Pair() yamltree.Pair { return yamltree.Pair{Key: v.KeyNode, Value: v.Node} }

// Substituted reports whether some of Text comes from the environment.
func (v *Value) Substituted() bool { return len(v.replacements) > 0 || v.isHidden }

// Span returns what to underline for a problem with the value. Where nothing is
// written, that is the key or the item's dash.
func (v *Value) Span() source.Span { return v.Pair().ValueSpan() }

// Written maps a range of Text to a range of the node's own text. If the range touches
// a substituted value it grows to the whole ${VAR}, and exact is false.
func (v *Value) Written(start, end int) (span source.Span, exact bool) {
	start += v.stripped
	end += v.stripped
	span = source.Span{Start: start, End: end}
	// The range touches the replacements from first up to, but not including, last.
	first := sort.Search(len(v.replacements), func(i int) bool { return v.replacements[i].substituted.End > start })
	last := sort.Search(len(v.replacements), func(i int) bool { return v.replacements[i].substituted.Start >= end })
	if first > 0 {
		span.Start += v.replacements[first-1].shift()
	}
	if last > 0 {
		span.End += v.replacements[last-1].shift()
	}
	if first < last {
		span.Start = min(span.Start, v.replacements[first].written.Start)
		span.End = max(span.End, v.replacements[last-1].written.End)
	}
	return span, first >= last
}

// shift is what to add to an offset after the replacement, to get the one in the written text.
func (r replacement) shift() int { return r.written.End - r.substituted.End }

// Locate returns the span in the file of a range of a value's Text.
func (f *File) Locate(v *Value, start, end int) source.Span {
	if v.Node.Kind != yamltree.String || v.Verdict == Legacy {
		return v.Span()
	}
	written, _ := v.Written(start, end)
	return f.YAML.Locate(v.Node, written.Start, written.End)
}

// InCode reports whether the byte of Text at offset is in a Markdown code span or fenced block.
func (v *Value) InCode(offset int) bool {
	if v.code == nil {
		v.code = new(prose.FindCode(v.Text))
	}
	return v.code.Has(offset)
}
