package inputschema

import (
	"net/url"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// A resource is the whole schema or a part with an $id: what a "#" in a reference stands for.
type resource struct {
	root *Part
	// address is empty for a schema with no $id, and where it cannot be known.
	address          string
	anchors          map[string]*Part
	hasUnknownAnchor bool
}

// maxAddress keeps the work on one address small. A longer one is not followed.
const maxAddress = 2048

// identify notes the names by which references can find s.
func (r *reader) identify(s *Part) {
	if s.resource.root == nil {
		s.resource.root = s
	}
	idKeyword := "$id"
	if s.Draft == draft4 {
		idKeyword = "id"
	}
	if id, found := s.Node.Entry(idKeyword); found && isText(id.Value) && !s.onlyReference {
		address, anchor, _ := strings.Cut(r.Text(id.Value), "#")
		if address != "" {
			s.resource = &resource{root: s, address: s.resource.absolute(address)}
			if s.resource.address != "" {
				put(&r.resources, s.resource.address, s.resource)
			}
		}
		if anchor != "" {
			put(&s.resource.anchors, anchor, s)
		}
		if r.IsUnknown(id.Value) {
			s.parent.resource.hasUnknownAnchor = true
		}
	}
	for _, keyword := range [...]string{"$anchor", "$dynamicAnchor"} {
		if anchor, found := s.Node.Entry(keyword); found && anchor.Value.IsScalar() {
			put(&s.resource.anchors, strings.TrimPrefix(r.Text(anchor.Value), "#"), s)
		}
	}
}

// absolute resolves an address against the resource's own. It returns "" if it cannot.
func (res *resource) absolute(address string) string {
	if len(address)+len(res.address) > maxAddress {
		return ""
	}
	relative, err := url.Parse(address)
	if err != nil {
		return ""
	}
	base, err := url.Parse(res.address)
	if err != nil {
		return ""
	}
	return base.ResolveReference(relative).String()
}

// dynamicAnchor returns the subschema that offers itself to a dynamic reference by that name.
// The $recursiveAnchor of 2019-09 has the empty name.
func (r *reader) dynamicAnchor(res *resource, name string) *Part {
	if name == "" {
		pair, found := r.entry(res.root.Node, "$recursiveAnchor")
		if found && pair.Value.Kind == yamltree.Bool && pair.Value.Bool() {
			return res.root
		}
	} else if s := res.anchors[name]; s != nil {
		if pair, found := r.entry(s.Node, "$dynamicAnchor"); found && r.Text(pair.Value) == name {
			return s
		}
	}
	return nil
}

// reportLoops finds the references that lead back to themselves without a step into
// the value. It reports the one that closes each loop.
func (r *reader) reportLoops() {
	const entered, left = 1, 2
	state := make(map[*Part]uint8, len(r.Parts))
	var visit func(s *Part, last reference)
	visit = func(s *Part, last reference) {
		state[s] = entered
		for _, e := range s.Edges {
			through := last
			if e.Keyword.IsReference() {
				through = reference{s, e.Keyword, e.Label}
			}
			switch {
			case !e.Keyword.AppliesInPlace() || state[e.To] == left:
			case state[e.To] == entered:
				r.refuse(through.from, source.Problem{
					Span: through.value.Span, Subject: r.Text(through.value),
					Cause: "The reference " + message.Quote(r.Text(through.value)) +
						" leads back to itself, so validation would never end",
					Help: "Point it at another schema, or move it under 'properties' or 'items'",
				})
			default:
				visit(e.To, through)
			}
		}
		state[s] = left
	}
	for _, s := range r.Parts {
		if state[s] == 0 {
			visit(s, reference{})
		}
	}
}
