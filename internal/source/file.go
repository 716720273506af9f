package source

import "sync"

// File is a text with the path that it is reported under. It is safe for concurrent use.
type File struct {
	Path, Text string

	once  sync.Once
	index *Index
}

// Index returns the index of Text, which is built on first use.
func (f *File) Index() *Index {
	f.once.Do(func() { f.index = NewIndex(f.Text) })
	return f.index
}
