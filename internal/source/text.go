package source

import "sync"

// NamedText is a text with the path that it is reported under. It is safe for concurrent use.
type NamedText struct {
	Path, Text string

	once  sync.Once
	index *Index
}

// Index returns the index of Text, which is built on first use.
func (t *NamedText) Index() *Index {
	t.once.Do(func() { t.index = NewIndex(t.Text) })
	return t.index
}
