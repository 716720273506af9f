package validate

import (
	"slices"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// Most schemas use a few keywords, and most values fit them. This file decides those cases straight
// from the tree, which is several times as fast and compiles nothing. All else is left to the library.

// A verdict says whether a value fits. The worse verdicts are the lower ones, so min combines several.
type verdict int8

const (
	refused verdict = iota - 1
	undecided
	fits
)

func verdictOf(ok bool) verdict {
	if ok {
		return fits
	}
	return refused
}

// PlainlyFits reports whether a value is quickly seen to fit a part. False means that it is not known.
// The keyword named holder is skipped, since the value was taken from it.
func (v *Validator) PlainlyFits(part *inputschema.Part, node *yamltree.Node, holder string) bool {
	return !node.Any(inputschema.MayExpand) && v.quick(part, node, holder) == fits
}

// quick follows no reference or alias, so its work is bounded by the size of the schema times that of the value.
func (v *Validator) quick(part *inputschema.Part, node *yamltree.Node, holder string) verdict {
	switch {
	case part.Node.Kind == yamltree.Bool:
		return verdictOf(part.Node.Bool())
	case !part.IsChecked() || part.HasProblem || jsonType(node) == "":
		return undecided
	case part.Node.Target().Shared || part.Value("$ref") != nil:
		return undecided
	}
	result := fits
	for keyword, rule := range part.Keywords() {
		if keyword.Name != holder {
			result = min(result, v.quickKeyword(part, keyword, rule, node))
		}
	}
	return result
}

func (v *Validator) quickKeyword(
	part *inputschema.Part, keyword *inputschema.Keyword, rule, node *yamltree.Node,
) verdict {
	isText := node.Kind == yamltree.String
	switch name := keyword.Name; {
	case name == "type" || name == "const" || name == "enum":
		return quickChoice(name, rule, node)
	case name == "minLength" && rule.IsNumber():
		return verdictOf(!isText || float64(utf8.RuneCountInString(node.Text)) >= rule.Float())
	case name == "maxLength" && rule.IsNumber():
		return verdictOf(!isText || float64(utf8.RuneCountInString(node.Text)) <= rule.Float())
	case name == "pattern" && isText:
		if found, err := v.searcher.Search(v.schema.Text(rule), node.Text); err == nil {
			return verdictOf(found)
		}
		return undecided
	case name == "not" || name == "properties" || name == "items" || name == "contains":
		return v.quickEdges(part, name, node)
	case name != "pattern" && !keyword.OnlyDescribes():
		return undecided
	}
	return fits
}

// isAboutWholeValue reports whether the schema has just one keyword, and that does not lead into the value.
func (v *Validator) isAboutWholeValue() bool {
	root := v.schema.Root
	return len(root.Node.Entries()) == 1 && root.Value("properties") == nil && root.Value("items") == nil
}

// wordRefusal words the first keyword of the schema that is quickly seen to refuse a value.
func (v *Validator) wordRefusal(node *yamltree.Node) []Mismatch {
	root := v.schema.Root
	for keyword, rule := range root.Keywords() {
		if v.quickKeyword(root, keyword, rule, node) != refused {
			continue
		}
		whole := &value{node: node}
		whole.read(loader.KeyText, func(*value) {})
		m := Mismatch{value: whole, in: v.compile(root), keyword: keyword.Name}
		if m.keyword == "contains" {
			m.keyword = "minContains"
		}
		return v.wordOne(m)
	}
	return nil
}

func quickChoice(keyword string, rule, node *yamltree.Node) verdict {
	options := []*yamltree.Node{rule}
	if rule.IsList() && keyword != "const" {
		options = rule.Items
	}
	isUnclear := func(n *yamltree.Node) bool { return inputschema.MayExpand(n) || jsonType(n) == "" }
	switch actual := jsonType(node); {
	case len(options) > manyChoices || rule.Any(isUnclear):
		return undecided
	case keyword == "type":
		return verdictOf(slices.ContainsFunc(options, func(name *yamltree.Node) bool {
			return name.Text == actual || name.Text == "number" && actual == "integer"
		}))
	case !node.IsScalar():
		return undecided
	}
	data := inputschema.ToData(node, loader.KeyText)
	return verdictOf(slices.ContainsFunc(options, func(option *yamltree.Node) bool {
		return option.Kind == node.Kind && inputschema.ToData(option, loader.KeyText) == data
	}))
}

func (v *Validator) quickEdges(part *inputschema.Part, keyword string, node *yamltree.Node) verdict {
	isTuple := keyword == "items" && part.Value(keyword).IsList()
	if len(part.Edges) > manyChoices || isTuple || part.Value("minContains") != nil {
		return undecided
	}
	result := fits
	for _, e := range part.Edges {
		switch {
		case e.Keyword.Name == "prefixItems":
			return undecided
		case e.Keyword.Name != keyword:
		case keyword == "not":
			result = -v.quick(e.To, node, "")
		case keyword == "properties":
			if pair, found := node.Entry(e.Name()); found {
				result = min(result, v.quick(e.To, pair.Value, ""))
			}
		case keyword == "items":
			for _, item := range node.Items {
				result = min(result, v.quick(e.To, item, ""))
			}
		case node.IsList():
			result = refused
			for _, item := range node.Items {
				result = max(result, v.quick(e.To, item, ""))
			}
		}
	}
	return result
}

// jsonType returns "" for a node whose type takes more than a look: 1.0 is an integer, and a date is a string.
func jsonType(node *yamltree.Node) string {
	hasOddKey := func(pair yamltree.Pair) bool { return pair.Key.Kind != yamltree.String }
	if node.Kind > yamltree.Mapping || slices.ContainsFunc(node.Entries(), hasOddKey) {
		return ""
	}
	return [...]string{
		yamltree.Null:     "null",
		yamltree.Bool:     "boolean",
		yamltree.Int:      "integer",
		yamltree.String:   "string",
		yamltree.Sequence: "array",
		yamltree.Mapping:  "object",
	}[node.Kind]
}
