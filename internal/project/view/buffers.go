package view

import (
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// Buffers is a view in which some files have a text that is not saved. A file that the view below
// lacks has a text and a status, by its real path, but is not listed.
type Buffers struct {
	View
	texts sync.Map // an unsaved for each ID
	edits atomic.Int64
}

// unsaved is the text of a buffer, and its status as a file.
type unsaved struct {
	name, text string
	// edit stands in for the time, so that a file's status changes whenever its text does.
	edit int64
}

func (u unsaved) Name() string       { return u.name }
func (u unsaved) Size() int64        { return int64(len(u.text)) }
func (u unsaved) Mode() fs.FileMode  { return 0 }
func (u unsaved) ModTime() time.Time { return time.Unix(0, u.edit) }
func (u unsaved) IsDir() bool        { return false }
func (u unsaved) Sys() any           { return nil }

// Set gives the file at a real path an unsaved text.
func (b *Buffers) Set(real, text string) {
	b.texts.Store(b.System().ID(real), unsaved{filepath.Base(real), text, b.edits.Add(1)})
}

// Drop makes the saved text of the file at a real path count again.
func (b *Buffers) Drop(real string) { b.texts.Delete(b.System().ID(real)) }

// Open implements [View].
func (b *Buffers) Open(path string) (io.ReadCloser, error) {
	if buffer, isUnsaved := b.texts.Load(b.System().ID(path)); isUnsaved {
		return io.NopCloser(strings.NewReader(buffer.(unsaved).text)), nil
	}
	return b.View.Open(path)
}

// Stat implements [View].
func (b *Buffers) Stat(path string) (fs.FileInfo, error) {
	if buffer, isUnsaved := b.texts.Load(b.System().ID(path)); isUnsaved {
		return buffer.(unsaved), nil
	}
	return b.View.Stat(path)
}
