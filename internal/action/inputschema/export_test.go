package inputschema

import "math/rand/v2"

// These let the tests of reading and validating together use the generator and the keyword table.
var (
	AllDrafts   = allDrafts
	AllKeywords = keywords[:]
)

func (d Draft) URL() string { return d.library().URL() }

// RandomJSON returns generators of schemas of the draft, and of instances.
func RandomJSON(draft Draft) (schema, instance func() string) {
	g := generator{rand.New(rand.NewPCG(2, uint64(draft))), 0, draft}
	return func() string { return g.document(draft) },
		func() string { return marshal(pick[any](g, g.value(3), g.mapping(func() any { return g.value(2) }))) }
}
