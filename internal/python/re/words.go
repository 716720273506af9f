package re

import "slices"

// A wordIndex finds the branches of a long list of choices that match at a position, without
// trying each. Otherwise checking many values against one such list would take quadratic time.
type wordIndex struct {
	branches map[string]int
	lengths  []int // in characters, shortest first
}

// indexWords returns nil unless there are many branches, and all are literals that heed case.
func indexWords(branches []node) *wordIndex {
	const many = 32
	if len(branches) < many {
		return nil
	}
	index := &wordIndex{branches: make(map[string]int, len(branches))}
	for i, branch := range slices.Backward(branches) {
		if branch.kind != kindLiteral || branch.flags&ignoreCase != 0 {
			return nil
		}
		index.branches[branch.text] = i
		index.lengths = append(index.lengths, int(branch.width.min))
	}
	slices.Sort(index.lengths)
	index.lengths = slices.Compact(index.lengths)
	return index
}

// find returns the matching branches in the order of the pattern.
func (w *wordIndex) find(m *matcher, at int) (found []int) {
	for _, length := range w.lengths {
		if at+length > len(m.text) {
			break
		}
		m.steps -= length
		if i, ok := w.branches[string(m.text[at:at+length])]; ok {
			found = append(found, i)
		}
	}
	slices.Sort(found)
	return found
}
