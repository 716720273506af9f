package index

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/order"
)

// NearMiss returns the defined name that an undefined one is likely a misspelling of, or "".
func (x *Index) NearMiss(kind Kind, name string) string {
	x.mapsMutex.RLock()
	defer x.mapsMutex.RUnlock()
	if len(x.definers[kind]) == 0 || x.defining(kind, name) != nil {
		return ""
	}
	x.cachesMutex.Lock()
	defer x.cachesMutex.Unlock()
	if x.spellers[kind] == nil {
		x.spellers[kind] = newSpeller(x.definers[kind])
	}
	return x.spellers[kind].nearest(name)
}

// A speller compares one half of a name at a time, so that a long namespace does not make short names look alike.
type speller struct {
	// shorts has the short names in each namespace, and namespaces those that have each short name.
	shorts, namespaces map[string][]string
	dictionaries       map[string]*dictionary // by "namespace/" or "/short", each built on first use
	answers            map[string]string
}

func newSpeller(defined byName) *speller {
	s := &speller{map[string][]string{}, map[string][]string{}, map[string]*dictionary{}, map[string]string{}}
	for name := range defined {
		namespace, short, _ := strings.Cut(name, "/")
		s.shorts[namespace] = append(s.shorts[namespace], short)
		s.namespaces[short] = append(s.namespaces[short], namespace)
	}
	return s
}

func (s *speller) nearest(name string) string {
	meant, isKnown := s.answers[name]
	if isKnown {
		return meant
	}
	namespace, short, _ := strings.Cut(name, "/")
	if other, ok := s.closest(short, namespace+"/", s.shorts[namespace]); ok {
		meant = namespace + "/" + other
	} else if other, ok := s.closest(namespace, "/"+short, s.namespaces[short]); ok {
		meant = other + "/" + short
	}
	s.answers[name] = meant
	return meant
}

func (s *speller) closest(word, key string, words []string) (string, bool) {
	if s.dictionaries[key] == nil {
		s.dictionaries[key] = &dictionary{sortedBy(words, message.Fold), sortedBy(words, backwards)}
	}
	return message.Closest(word, s.dictionaries[key].around(word))
}

// A dictionary has its words in two orders. A typo leaves the start or the end of a word as it was, so the word
// that was meant is nearby in one of them, and a search need not compare with all the others.
type dictionary struct{ byStart, byEnd []entry }

type entry struct{ key, word string }

func compareEntries(a, b entry) int {
	return cmp.Or(strings.Compare(a.key, b.key), strings.Compare(a.word, b.word))
}

func sortedBy(words []string, keyOf func(string) string) []entry {
	entries := make([]entry, len(words))
	for i, word := range words {
		entries[i] = entry{keyOf(word), word}
	}
	slices.SortFunc(entries, compareEntries)
	return entries
}

func backwards(word string) string {
	letters := []byte(message.Fold(word))
	slices.Reverse(letters)
	return string(letters)
}

// around returns the words that stand near word in either order, sorted. Of a small dictionary it returns all.
func (d *dictionary) around(word string) []string {
	words := append(neighbours(d.byStart, message.Fold(word)), neighbours(d.byEnd, backwards(word))...)
	return order.Unique(words)
}

func neighbours(entries []entry, key string) (words []string) {
	const most = 48
	at, _ := slices.BinarySearchFunc(entries, entry{key: key}, compareEntries)
	start := max(min(at-most/2, len(entries)-most), 0)
	for _, neighbour := range entries[start:min(start+most, len(entries))] {
		words = append(words, neighbour.word)
	}
	return words
}
