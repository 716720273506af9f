package index

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
)

// NearMiss returns the defined name that an undefined one is likely a misspelling of, or "".
func (x *Index) NearMiss(kind Kind, name string) string {
	if len(x.definers[kind]) == 0 || x.Defining(kind, name) != nil {
		return ""
	}
	x.mutex.Lock()
	defer x.mutex.Unlock()
	meant, known := x.near[lookup{kind, name}]
	if known {
		return meant
	}
	if x.near == nil {
		x.near = map[lookup]string{}
	}
	// Each search compares with every name, so thousands of them would take minutes in a large project.
	const mostComparisons = 2_000_000
	if len(x.near)*len(x.definers[kind]) < mostComparisons {
		meant = x.nearest(kind, name)
	}
	x.near[lookup{kind, name}] = meant
	return meant
}

// nearest compares the part that differs, so that a long namespace does not make short names look alike.
func (x *Index) nearest(kind Kind, name string) string {
	namespace, short, _ := strings.Cut(name, "/")
	var shorts, namespaces []string
	for other := range x.definers[kind] {
		otherNamespace, otherShort, _ := strings.Cut(other, "/")
		switch {
		case otherNamespace == namespace:
			shorts = append(shorts, otherShort)
		case otherShort == short:
			namespaces = append(namespaces, otherNamespace)
		}
	}
	slices.Sort(shorts)
	slices.Sort(namespaces)
	if meant, ok := message.Closest(short, shorts); ok {
		return namespace + "/" + meant
	}
	if meant, ok := message.Closest(namespace, namespaces); ok {
		return meant + "/" + short
	}
	return ""
}
