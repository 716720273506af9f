package inputschema

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// A reference is a $ref, a $dynamicRef or a $recursiveRef.
type reference struct {
	from    *Part
	keyword *Keyword
	value   *yamltree.Node
}

func (r *reader) resolveReferences() {
	if len(r.references) == 0 {
		return
	}
	r.following = true
	for _, s := range r.Parts {
		put(&r.seen, visitOf(s.Node, s.parent), s)
	}
	// The list grows as references lead to schemas in places where no keyword holds one.
	for i := 0; i < len(r.references); i++ {
		ref := r.references[i]
		if target := r.resolve(ref); target != nil {
			ref.from.link(Edge{ref.keyword, ref.value, target})
		}
	}
	r.reportLoops()
}

func (r *reader) resolve(ref reference) *Part {
	text := r.Text(ref.value)
	address, fragment, _ := strings.Cut(text, "#")
	res := ref.from.resource
	if address != "" {
		res = r.resources[res.absolute(address)]
	}
	if res == nil || len(text) > maxAddress {
		ref.from.Foreign = text
		r.checkMissingHash(ref)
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
		target = res.anchors[fragment]
		if target == nil {
			r.missingAnchor(ref, res, fragment)
			return nil
		}
	}
	if ref.keyword.Name != "$ref" && r.dynamicAnchor(res, fragment) != nil {
		return r.outermost(ref, fragment, target)
	}
	return target
}

// checkMissingHash reports a reference to another document that is spelt like the path of a schema in this one.
func (r *reader) checkMissingHash(ref reference) {
	text := r.Text(ref.value)
	pointer := "/" + strings.TrimPrefix(text, "/")
	steps := SplitPointer(pointer)
	namesSchema := len(steps) > 1 && holdsNamedSchemas(steps[0])
	if !namesSchema || r.nearestPointer(ref.from.resource.root.Node, steps, 0) != pointer {
		return
	}
	problem := source.Problem{
		Span: ref.value.Span, Subject: text,
		Cause: "With no '#', the reference " + message.Quote(text) + " names another document",
		Help:  message.DidYouMean("#" + pointer),
	}
	if r.isLiteral(ref.value) {
		problem.Fixes = r.respell(ref.value, "#"+pointer)
	}
	r.refuse(ref.from, problem)
}

// outermost finds where a dynamic reference leads. It returns nil if that depends on the way there.
func (r *reader) outermost(ref reference, name string, written *Part) *Part {
	if s := r.dynamicAnchor(r.Root.resource, name); s != nil {
		return s
	}
	if !r.mayCompare(len(r.resources)) {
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

func (r *reader) followPointer(ref reference, res *resource, pointer string) *Part {
	around, node := res.root, res.root.Node
	steps := SplitPointer(pointer)
	for i, step := range steps {
		next, found := r.step(node, step)
		if !found {
			r.missingStep(ref, around, node, steps, i)
			return nil
		}
		put(&r.pointedAt, next.Key, true)
		node = next.Value
		if part := r.seen[visitOf(node, around)]; part != nil && i < len(steps)-1 {
			around = part
		}
	}
	last := steps[len(steps)-1]
	isNames := holdsNamedSchemas(last) && around.Value(last) == node // reading it as a schema would misjudge each name
	isSchema := node.Kind == yamltree.Mapping && !isNames || node.Kind == yamltree.Bool
	if isSchema || r.IsUnknown(node) || r.seen[visitOf(node, around)] != nil {
		return r.read(node, around)
	}
	target := Describe(node)
	if isNames {
		target = "all of " + message.Quote(last)
	}
	r.refuse(ref.from, source.Problem{
		Span: ref.value.Span, Subject: r.Text(ref.value),
		Cause: "The reference " + message.Quote(r.Text(ref.value)) + " points at " + target + ", not at a schema",
		Help:  "Point it at the mapping that holds the keywords",
	})
	return nil
}

// SplitPointer returns the steps of a JSON pointer that is not empty.
func SplitPointer(pointer string) []string {
	steps := strings.Split(pointer[1:], "/")
	for i, step := range steps {
		steps[i] = strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")
	}
	return steps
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
func (r *reader) missingStep(ref reference, around *Part, node *yamltree.Node, steps []string, i int) {
	isRefusedHolder := i > 0 && around.HasProblem && node.Kind != yamltree.Mapping && holdsNamedSchemas(steps[i-1])
	if isRefusedHolder || r.IsUnknown(node) || r.meant[meaning{node.Target(), steps[i]}] {
		ref.from.markProblem()
		return
	}
	help := "Add the schema that it names, or correct the reference"
	if names := r.names(node); i > 0 && 0 < len(names) && len(names) <= FewChoices {
		help = "Add it to " + message.Quote(steps[i-1]) + ", or refer to " + message.Or(message.QuoteEach(names))
	}
	r.pointsAtNothing(ref, help, r.nearestPointer(node, steps, i))
}

func holdsNamedSchemas(name string) bool {
	keyword := Lookup(name)
	return keyword != nil && keyword.Holds == SchemaMap
}

// nearestPointer returns a pointer that is near steps and leads somewhere, or "". Node is where step i starts.
func (r *reader) nearestPointer(node *yamltree.Node, steps []string, i int) string {
	for ; i < len(steps); i++ {
		next, found := r.step(node, steps[i])
		if !found {
			steps[i] = r.closestKey(node, steps[i])
			next, found = r.step(node, steps[i])
		}
		if !found {
			return ""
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

// mayCompare counts names against a budget that suggestions and dynamic references share,
// so that neither is quadratic in a schema's size.
func (r *reader) mayCompare(names int) bool {
	const maxCompared = 100_000
	r.compared += names
	return r.compared <= maxCompared
}

func (r *reader) names(mapping *yamltree.Node) []string {
	if !r.mayCompare(len(mapping.Entries())) {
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
		ref.from.markProblem()
		return
	}
	meant := ""
	if r.mayCompare(len(res.anchors)) {
		meant, _ = message.Closest(name, slices.Sorted(maps.Keys(res.anchors)))
	}
	for _, holder := range [...]string{"/", "/$defs/", "/definitions/"} {
		if meant == "" && (holder != "/" || strings.Contains(name, "/")) {
			meant = r.nearestPointer(res.root.Node, SplitPointer(holder+name), 0)
		}
	}
	r.pointsAtNothing(ref, "Give a schema that anchor, or write a path such as '#/$defs/name'", meant)
}

func (r *reader) pointsAtNothing(ref reference, help, meantFragment string) {
	text := r.Text(ref.value)
	problem := source.Problem{
		Span:    ref.value.Span,
		Subject: text,
		Cause:   "The reference " + message.Quote(text) + " points at nothing",
		Help:    help,
	}
	if meantFragment != "" {
		address, written, _ := strings.Cut(text, "#")
		problem.Help = message.DidYouMean(address + "#" + meantFragment)
		if r.isLiteral(ref.value) {
			problem.Fixes = r.respell(ref.value, address+"#"+meantFragment)
		}
		if !message.IsTypo(namesIn(written), namesIn(meantFragment)) {
			problem.Fixes = source.Manual(problem.Fixes)
		}
	}
	r.refuse(ref.from, problem)
}

// namesIn returns a fragment without the keywords that hold definitions, which people swap or leave out.
func namesIn(fragment string) string {
	return strings.NewReplacer("$defs", "", "definitions", "").Replace(fragment)
}
