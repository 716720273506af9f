package yamltree

import (
	"math"
	"math/big"
	"slices"
	"strconv"
)

// fewKeys is how many keys are cheaper to compare in pairs than to put in a map.
const fewKeys = 24

// constructMapping works out the entries that a mapping loads with.
func (b *builder) constructMapping(n *Node) {
	if hasDistinctTextKeys(n.Pairs) {
		return
	}
	var merged, own []Pair
	for _, pair := range n.Pairs {
		switch {
		case pair.IsMerge():
			merged = append(merged, b.mergedPairs(n, pair)...)
		case !pair.Key.IsScalar():
			problem := collectionKey(n, pair.Key)
			b.refuse(n, problem.Span, problem)
			return
		default:
			own = append(own, pair)
		}
	}
	entries := make([]Pair, 0, len(merged)+len(own))
	slots := make(map[keyIdentity]int, cap(entries))
	var written [][]Pair // for each entry, its pairs that are not merged
	for i, pair := range slices.Concat(merged, own) {
		identity := identify(pair.Key)
		slot, seen := slots[identity]
		if !seen {
			slot = len(entries)
			slots[identity] = slot
			entries = append(entries, pair)
			written = append(written, nil)
		}
		entries[slot] = pair
		if i >= len(merged) {
			written[slot] = append(written[slot], pair)
		}
	}
	n.ensureExtra().entries = entries
	for _, pairs := range written {
		if last := len(pairs) - 1; last > 0 {
			b.hasRepeats = true
			n.extra.repeats = append(n.extra.repeats, Repeat{pairs[:last], pairs[last]})
		}
	}
}

// hasDistinctTextKeys recognises the usual small mapping, whose entries are its pairs as written.
func hasDistinctTextKeys(pairs []Pair) bool {
	if len(pairs) > fewKeys {
		return false
	}
	for i, pair := range pairs {
		if pair.Key.Kind != String {
			return false
		}
		for _, earlier := range pairs[:i] {
			if earlier.Key.Text == pair.Key.Text {
				return false
			}
		}
	}
	return true
}

// mergedPairs returns what "<<" brings in. Of several mappings the first wins, so it comes last.
func (b *builder) mergedPairs(into *Node, merge Pair) []Pair {
	sources := []*Node{merge.Value}
	if merge.Value.Kind == Sequence {
		sources = merge.Value.Items
	}
	var pairs []Pair
	for _, from := range slices.Backward(sources) {
		switch from.Kind {
		case Mapping, Set:
			pairs = append(pairs, from.Entries()...)
		case Invalid:
			into.Kind = Invalid
		default:
			span := from.Span
			if span.Empty() {
				span = merge.Key.Span
			}
			b.refuse(into, span, notMergeable(from.Kind))
		}
	}
	return pairs
}

// keyIdentity is equal for two keys that a Python dict takes for one, such as 1, 1.0 and true.
type keyIdentity struct {
	kind Kind
	text string
}

func identify(key *Node) keyIdentity {
	switch key.Kind {
	case Null:
		return keyIdentity{kind: Null}
	case Bool:
		if key.Bool() {
			return keyIdentity{Int, "1"}
		}
		return keyIdentity{Int, "0"}
	case Int:
		return keyIdentity{Int, key.Int().Text(16)}
	case Float:
		if number := key.Float(); number == math.Trunc(number) && !math.IsInf(number, 0) {
			whole, _ := big.NewFloat(number).Int(nil)
			return keyIdentity{Int, whole.Text(16)}
		}
		return keyIdentity{Float, strconv.FormatFloat(key.Float(), 'g', -1, 64)}
	case Invalid:
		return keyIdentity{Invalid, strconv.Itoa(key.Span.Start)}
	}
	return keyIdentity{key.Kind, key.Text}
}
