package workspace

import (
	"path/filepath"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/kind"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/lsp/internal/ide"
)

// Buffer is a document that is open in the editor.
type Buffer struct {
	URI     string
	Version int
	Text    string
	// Result is what the last Refresh found. It is nil if the text is no action.
	Result *lint.Result
	// Twin is the other definition of the action's name, or is zero.
	Twin Location

	path       string // "" if it is no local file
	identity   string
	file       *discover.File // nil if nothing on the disk governs it
	governedBy stamps
	inFolder   bool
	// onDisk says that the file was there at the last look, and gone that it has vanished since the last edit.
	onDisk, gone bool

	stale      bool
	action     *Action
	twinOfName string // the name that a rule has asked about, if any
	index      *source.Index
	fixed      *string
}

// IsUntitled reports whether the buffer has never been given a name. Neovim's has an empty path.
func (b *Buffer) IsUntitled() bool {
	return strings.HasPrefix(b.URI, "untitled:") || b.URI == "file://"
}

// Index returns the index of Text.
func (b *Buffer) Index() *source.Index {
	if b.index == nil {
		b.index = source.NewIndex(b.Text)
	}
	return b.index
}

// Config returns the config that applies, or nil.
func (b *Buffer) Config() *config.Config {
	if b.file == nil {
		return nil
	}
	return b.file.Config
}

func (b *Buffer) settings() config.Settings {
	if b.file == nil {
		return config.Settings{}
	}
	return b.file.Settings()
}

func (b *Buffer) isAction() bool {
	if b.path == "" {
		return kind.HasActorKey(b.Text)
	}
	return !b.gone && b.file.PassOver(b.Text) == ""
}

// Edit gives a buffer new text. One whose file had vanished counts again, as a new file.
func (w *Workspace) Edit(b *Buffer, text string, version int) {
	b.Text, b.Version, b.index, b.stale, b.gone = text, version, nil, true, false
	w.checkPlace(b, stamps{})
}

// place works out afresh which config and which .gitignore files govern a buffer.
func (w *Workspace) place(b *Buffer) {
	path := b.path
	b.file, b.governedBy, b.inFolder, b.stale = nil, stamps{}, false, true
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
	if b.path != "" {
		b.identity = host.identity(b.file.Real)
		w.checkExistence(b)
	}
	w.twinsInDoubt = true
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

// checkExistence retires the buffer of a deleted or renamed file, which an editor may keep open for long.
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

func (b *Buffer) input() lint.Input {
	return lint.Input{Path: b.path, Text: b.Text, Settings: b.settings()}
}

func (w *Workspace) lint(b *Buffer) {
	before := b.action
	b.Result, b.action, b.twinOfName, b.Twin, b.fixed, b.stale = nil, nil, "", Location{}, nil, false
	if b.isAction() {
		input := b.input()
		input.Twin = func(name string) *lint.Definition {
			twin := w.twinOf(b, name)
			if b.twinOfName, b.Twin = name, locationOf(twin); twin == nil {
				return nil
			}
			return &lint.Definition{Name: name, File: &source.File{Path: twin.path}}
		}
		b.Result = w.linter.Lint(input)
		b.action, b.index = summarise(b.URI, b.Result), b.Result.Index()
	}
	if before == nil || b.action == nil || before.Name != b.action.Name || before.Location != b.action.Location {
		w.twinsInDoubt = true
	}
}

// Fixed returns the text as --fix would leave it.
func (w *Workspace) Fixed(b *Buffer) string {
	if b.Result == nil || b.Config().Broken() {
		return b.Text
	}
	if b.fixed == nil {
		// Like the command, it fixes each file by itself.
		fixed, _ := w.linter.Fix(b.input(), b.Result, false)
		b.fixed = &fixed.Text
	}
	return *b.fixed
}

// Document returns the buffer as completion and hover see it.
func (w *Workspace) Document(b *Buffer) *ide.Document {
	d := &ide.Document{Path: b.path, Linter: w.linter, Settings: b.settings()}
	d.Elsewhere = func(key *format.Key) []string { return w.usedBeside(b, key) }
	if b.Result != nil && b.Result.File != nil {
		d.File = b.Result.File
	} else {
		d.File = w.linter.Load(b.Text, d.Settings)
	}
	return d
}
