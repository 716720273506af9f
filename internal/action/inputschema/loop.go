package inputschema

import "github.com/cleveragents/actionlint/internal/message"

// reportLoops finds the references that lead back to themselves without a step into
// the value. It reports the one that closes each loop.
func (r *reader) reportLoops() {
	const entered, left = 1, 2
	state := make(map[*subschema]uint8, len(r.all))
	var visit func(s *subschema, last reference)
	visit = func(s *subschema, last reference) {
		state[s] = entered
		for _, e := range s.applied() {
			through := last
			if e.keyword.takes == aReference {
				through = reference{s, e.keyword, e.label}
			}
			switch {
			case !e.keyword.appliesInPlace() || state[e.to] == left:
			case state[e.to] == entered:
				r.refuse(through.from, Problem{
					Span:  through.value.Span,
					Cause: "The reference " + message.Quote(r.text(through.value)) + " leads back to itself, so validation would never end",
					Help:  "Point it at another schema, or move it under 'properties' or 'items'",
				})
			default:
				visit(e.to, through)
			}
		}
		state[s] = left
	}
	for _, s := range r.all {
		if state[s] == 0 {
			visit(s, reference{})
		}
	}
}
