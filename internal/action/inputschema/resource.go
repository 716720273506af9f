package inputschema

import (
	"net/url"
	"strings"

	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// A resource is the whole schema or a part with an $id: what a "#" in a reference stands for.
type resource struct {
	root *subschema
	// address is empty for a schema with no $id, and where it cannot be known.
	address          string
	anchors          map[string]*subschema
	hasUnknownAnchor bool
}

// maxAddress keeps the work on one address small. A longer one is not followed.
const maxAddress = 2048

// identify notes the names by which references can find s.
func (r *reader) identify(s *subschema) {
	if s.resource.root == nil {
		s.resource.root = s
	}
	idKeyword := "$id"
	if s.draft == draft4 {
		idKeyword = "id"
	}
	if id, found := s.node.Entry(idKeyword); found && isText(id.Value) && !s.isOnlyReference() {
		address, anchor, _ := strings.Cut(r.text(id.Value), "#")
		if address != "" {
			s.resource = &resource{root: s, address: s.resource.absolute(address)}
			put(&r.resources, s.resource.address, s.resource)
		}
		if anchor != "" {
			put(&s.resource.anchors, anchor, s)
		}
		if r.isUnknown(id.Value) {
			s.parent.resource.hasUnknownAnchor = true
		}
	}
	for _, keyword := range [...]string{"$anchor", "$dynamicAnchor"} {
		if anchor, found := s.node.Entry(keyword); found && anchor.Value.IsScalar() {
			put(&s.resource.anchors, strings.TrimPrefix(r.text(anchor.Value), "#"), s)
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
func (r *reader) dynamicAnchor(res *resource, name string) *subschema {
	if name == "" {
		if pair, found := r.entry(res.root.node, "$recursiveAnchor"); found && pair.Value.Kind == yamltree.Bool && pair.Value.Bool() {
			return res.root
		}
	} else if s := res.anchors[name]; s != nil {
		if pair, found := r.entry(s.node, "$dynamicAnchor"); found && r.text(pair.Value) == name {
			return s
		}
	}
	return nil
}
