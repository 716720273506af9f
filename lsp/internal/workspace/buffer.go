package workspace

import (
	"path/filepath"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/run"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/lsp/internal/ide"
)

// Buffer is a document that is open in the editor.
type Buffer struct {
	URI     string
	Version int
	*source.File
	// Result is what the last Refresh found. It is nil if the text is not an action.
	Result *lint.Result

	path       string // "" if it is not a local file
	identity   string
	file       *discover.File
	governedBy stamps
	inFolder   bool
	// onDisk says that the file was there at the last look, and gone that it has vanished since the last edit.
	onDisk, gone bool

	// stale says that the file rules must run again, and unchecked that the project rules must.
	stale, unchecked bool
	linted           *run.File
	action           *Action
	fixed            *string
}

// IsUntitled reports whether the buffer has never been given a name. Neovim's has an empty path.
func (b *Buffer) IsUntitled() bool {
	return strings.HasPrefix(b.URI, "untitled:") || b.URI == "file://"
}

// Config returns the config that applies, or nil.
func (b *Buffer) Config() *config.Config { return b.file.Config }

// Edit gives a buffer new text. One whose file had vanished counts again, as a new file.
func (w *Workspace) Edit(b *Buffer, text string, version int) {
	b.File, b.Version, b.stale, b.gone = &source.File{Text: text}, version, true, false
	w.checkPlace(b, stamps{})
}

// place works out which config and which .gitignore files govern a buffer.
func (w *Workspace) place(b *Buffer) {
	path := b.path
	b.file, b.governedBy, b.inFolder, b.stale = &discover.File{}, stamps{}, false, true
	if b.IsUntitled() && len(w.folders) > 0 {
		path = filepath.Join(w.folders[0].path, "untitled.yaml")
	}
	if path == "" {
		return
	}
	inRealFolder := filepath.Join(discover.RealPath(filepath.Dir(path)), filepath.Base(path))
	b.governedBy.addAbove(inRealFolder)
	root := w.rootOf(inRealFolder)
	b.file = discover.NewFinder(w.linter.RuleIDs()).Within(root, path)
	b.governedBy.addAbove(b.file.Real)
	b.inFolder = root != "" || w.rootOf(b.file.Real) != ""
	if b.path == "" {
		b.file = b.file.Unsaved()
		return
	}
	old := b.identity
	b.identity = host.identity(b.file.Real)
	if old != b.identity {
		w.relist(old)
	}
	w.checkExistence(b)
}

func (w *Workspace) placeAll() {
	for _, b := range w.buffers {
		w.place(b)
	}
}

func (w *Workspace) checkPlace(b *Buffer, now stamps) {
	if b.governedBy.differ(now) {
		w.place(b)
		w.Rescan()
	}
}

// checkExistence stops linting the buffer of a deleted or renamed file, which an editor may keep open for long.
func (w *Workspace) checkExistence(b *Buffer) {
	if b.path == "" {
		return
	}
	exists := stampOf(b.path).exists
	if gone := !exists && (b.onDisk || b.gone); gone != b.gone {
		b.gone, b.stale = gone, true
		w.Rescan()
	}
	b.onDisk = exists
}

func (w *Workspace) lint(b *Buffer) {
	text := b.Text
	reader := run.Reader{Linter: w.linter, Source: func(string) (string, error) { return text, nil }}
	b.linted, b.fixed, b.stale, b.unchecked = &run.File{}, nil, false, true
	if !b.gone {
		b.linted, _ = reader.Lint(b.file) // reading a buffer cannot fail
	}
	b.action = actionOf(b.linted, b.URI, b.identity)
	w.relist(b.identity)
	w.rereadDuplicates(b)
}

// Fixed returns the text as --fix would leave it.
func (w *Workspace) Fixed(b *Buffer) string {
	if b.Result == nil {
		return b.Text
	}
	if b.fixed == nil {
		fixed, _ := b.linted.Fix(false)
		b.fixed = &fixed.Text
	}
	return *b.fixed
}

// Document returns the buffer as completion and hover see it.
func (w *Workspace) Document(b *Buffer) *ide.Document {
	d := &ide.Document{Path: b.path, Linter: w.linter, Settings: b.file.Settings()}
	d.Elsewhere = func(key *format.Key) []string { return w.usedElsewhere(b, key) }
	if b.Result != nil && b.Result.File != nil {
		d.File = b.Result.File
	} else {
		d.File = w.linter.Load(b.Text, d.Settings)
	}
	return d
}
