package inputschema

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// A reference is a $ref, a $dynamicRef or a $recursiveRef.
type reference struct {
	from    *subschema
	keyword *Keyword
	value   *yamltree.Node
}

func (r *reader) resolveReferences() {
	if len(r.references) == 0 {
		return
	}
	r.following = true
	for _, s := range r.all {
		put(&r.seen, visitOf(s.node, s.parent), s)
	}
	// The list grows as references lead to schemas in places where no keyword holds one.
	for i := 0; i < len(r.references); i++ {
		ref := r.references[i]
		if target := r.resolve(ref); target != nil {
			ref.from.edges = append(ref.from.edges, edge{ref.keyword, ref.value, target})
		}
	}
	r.reportLoops()
}

func (r *reader) resolve(ref reference) *subschema {
	text := r.text(ref.value)
	address, fragment, _ := strings.Cut(text, "#")
	res := ref.from.resource
	if address != "" {
		if address = res.absolute(address); address == "" {
			res = nil
		} else {
			res = r.resources[address]
		}
	}
	if res == nil || len(text) > maxAddress {
		ref.from.foreign = text
		return nil
	}
	if decoded, err := url.PathUnescape(fragment); err == nil {
		fragment = decoded
	}
	target := res.root
	switch {
	case fragment == "" || fragment == "/":
	case fragment[0] == '/':
		return r.followPointer(ref, res, fragment)
	default:
		if target = res.anchors[fragment]; target == nil {
			r.missingAnchor(ref, res, fragment)
			return nil
		}
	}
	if ref.keyword.Name != "$ref" && r.dynamicAnchor(res, fragment) != nil {
		return r.outermost(ref, fragment, target)
	}
	return target
}

// outermost finds where a dynamic reference leads. It returns nil if that depends on the way there.
func (r *reader) outermost(ref reference, name string, written *subschema) *subschema {
	if s := r.dynamicAnchor(r.root.resource, name); s != nil {
		return s
	}
	if r.compared += len(r.resources); r.compared > maxCompared {
		return nil
	}
	for _, other := range r.resources {
		if other != written.resource && other != ref.from.resource && r.dynamicAnchor(other, name) != nil {
			return nil
		}
	}
	if ref.from.resource != written.resource && r.dynamicAnchor(ref.from.resource, name) != nil {
		return r.dynamicAnchor(ref.from.resource, name)
	}
	return written
}

func (r *reader) followPointer(ref reference, res *resource, pointer string) *subschema {
	around, node := res.root, res.root.node
	steps := splitPointer(pointer)
	for i, step := range steps {
		next, found := r.step(node, step)
		if !found {
			r.missingStep(ref, around, node, steps, i)
			return nil
		}
		put(&r.pointedAt, next.Key, true)
		if node = next.Value; i < len(steps)-1 && r.seen[visitOf(node, around)] != nil {
			around = r.seen[visitOf(node, around)]
		}
	}
	isSchema := node.Kind == yamltree.Mapping || node.Kind == yamltree.Bool
	if isSchema || r.isUnknown(node) || r.seen[visitOf(node, around)] != nil {
		return r.read(node, around)
	}
	r.refuse(ref.from, Problem{
		Span:  ref.value.Span,
		Cause: "The reference " + message.Quote(r.text(ref.value)) + " points at " + describe(node) + ", not at a schema",
		Help:  "Point it at the mapping that holds the keywords",
	})
	return nil
}

func splitPointer(pointer string) []string {
	steps := strings.Split(pointer[1:], "/")
	for i, step := range steps {
		steps[i] = unescapeStep(step)
	}
	return steps
}

func unescapeStep(step string) string {
	return strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")
}

func joinPointer(steps []string) string {
	var pointer strings.Builder
	for _, step := range steps {
		pointer.WriteString("/" + url.PathEscape(strings.ReplaceAll(strings.ReplaceAll(step, "~", "~0"), "/", "~1")))
	}
	return pointer.String()
}

func (r *reader) step(node *yamltree.Node, step string) (yamltree.Pair, bool) {
	if node.Kind == yamltree.Mapping {
		return r.entry(node, step)
	}
	if i, err := strconv.Atoi(step); err == nil && 0 <= i && i < len(node.Items) {
		return yamltree.Pair{Value: node.Items[i]}, true
	}
	return yamltree.Pair{}, false
}

// entry is Node.Entry in constant time. It also finds a key that is not text by how it is written.
func (r *reader) entry(mapping *yamltree.Node, key string) (yamltree.Pair, bool) {
	index, built := r.keys[mapping.Target()]
	if !built {
		index = make(map[string]yamltree.Pair, len(mapping.Entries()))
		for _, pair := range mapping.Entries() {
			if _, taken := index[pair.Key.Text]; !taken || pair.Key.Kind == yamltree.String {
				index[pair.Key.Text] = pair
			}
		}
		put(&r.keys, mapping.Target(), index)
	}
	pair, found := index[key]
	return pair, found
}

// missingStep reports a pointer whose step i is not in node, unless another finding is the reason.
func (r *reader) missingStep(ref reference, around *subschema, node *yamltree.Node, steps []string, i int) {
	isRefusedHolder := i > 0 && around.faulty && node.Kind != yamltree.Mapping && holdsNamedSchemas(steps[i-1])
	if isRefusedHolder || r.isUnknown(node) || r.meant[meaning{node.Target(), steps[i]}] {
		ref.from.markFaulty()
		return
	}
	help := "Add the schema that it names, or correct the reference"
	if names := r.names(node); i > 0 && 0 < len(names) && len(names) <= fewChoices {
		help = "Add it to " + message.Quote(steps[i-1]) + ", or refer to " + message.Or(quoteEach(names))
	}
	r.pointsAtNothing(ref, help, r.mendPointer(node, steps, i))
}

func holdsNamedSchemas(name string) bool {
	keyword := lookup(name)
	return keyword != nil && keyword.Holds == SchemaMap
}

// mendPointer returns a pointer that is near steps and leads somewhere, or "". Node is where step i starts.
func (r *reader) mendPointer(node *yamltree.Node, steps []string, i int) string {
	for ; i < len(steps); i++ {
		next, found := r.step(node, steps[i])
		if !found {
			steps[i] = r.closestKey(node, steps[i])
			if next, found = r.step(node, steps[i]); !found {
				return ""
			}
		}
		node = next.Value
	}
	return joinPointer(steps)
}

func (r *reader) closestKey(mapping *yamltree.Node, key string) string {
	if closest, found := message.Closest(key, r.names(mapping)); found {
		return closest
	}
	switch key {
	case "definitions":
		return "$defs"
	case "$defs":
		return "definitions"
	}
	return key
}

// maxCompared keeps the search for suggestions from growing with the square of a schema's size.
const maxCompared = 100_000

func (r *reader) names(mapping *yamltree.Node) []string {
	if r.compared += len(mapping.Entries()); r.compared > maxCompared {
		return nil
	}
	var names []string
	for _, pair := range mapping.Entries() {
		names = append(names, loader.KeyText(pair.Key))
	}
	return names
}

func (r *reader) missingAnchor(ref reference, res *resource, name string) {
	if res.hasUnknownAnchor {
		ref.from.markFaulty()
		return
	}
	meant := ""
	if r.compared += len(res.anchors); r.compared <= maxCompared {
		meant, _ = message.Closest(name, slices.Sorted(maps.Keys(res.anchors)))
	}
	for _, holder := range [...]string{"/", "/$defs/", "/definitions/"} {
		if meant == "" && (holder != "/" || strings.Contains(name, "/")) {
			meant = r.mendPointer(res.root.node, splitPointer(holder+name), 0)
		}
	}
	r.pointsAtNothing(ref, "Give a schema that anchor, or write a path such as '#/$defs/name'", meant)
}

func (r *reader) pointsAtNothing(ref reference, help, meantFragment string) {
	text := r.text(ref.value)
	problem := Problem{Span: ref.value.Span, Cause: "The reference " + message.Quote(text) + " points at nothing", Help: help}
	if meantFragment != "" {
		address, _, _ := strings.Cut(text, "#")
		problem.Help = message.DidYouMean(address + "#" + meantFragment)
		if r.isLiteral(ref.value) {
			problem.Fix = respell(ref.value, address+"#"+meantFragment)
		}
	}
	r.refuse(ref.from, problem)
}
