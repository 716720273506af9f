package view

import (
	"io"
	"strings"
	"sync"
)

// Buffers is a view in which some files have a text that is not saved. Only their text differs:
// a file that the view below lacks can be opened, by its real path, but is not listed.
type Buffers struct {
	View
	texts sync.Map // by ID
}

// Set gives the file at a real path an unsaved text.
func (b *Buffers) Set(real, text string) { b.texts.Store(b.System().ID(real), text) }

// Drop makes the saved text of the file at a real path count again.
func (b *Buffers) Drop(real string) { b.texts.Delete(b.System().ID(real)) }

// Open implements [View].
func (b *Buffers) Open(path string) (io.ReadCloser, error) {
	if text, isUnsaved := b.texts.Load(b.System().ID(path)); isUnsaved {
		return io.NopCloser(strings.NewReader(text.(string))), nil
	}
	return b.View.Open(path)
}
