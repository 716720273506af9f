package lint

import (
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/source"
)

// Result is what was found in one file. It is not safe for concurrent use.
type Result struct {
	Path string
	Text string
	// Diagnostics are in the order of their places.
	Diagnostics []Diagnostic
	// Notes say what the rules could not judge. The Subject of each is its rule's ID.
	Notes []Problem
	// File is the loaded file, until DropTree.
	File *loader.File
	// Refused says that the loader refuses the file, whatever its variables hold.
	Refused bool
	// Err says why the diagnostics are incomplete, such as a panic in a rule.
	Err error

	index  *source.Index
	masked string
	// unfinished is the pass that made the diagnostics, if one of its rules has more than are listed.
	unfinished *Pass
}

// Index returns the index of Text.
func (r *Result) Index() *source.Index {
	if r.index == nil {
		r.index = source.NewIndex(r.Text)
	}
	return r.index
}

// Masked returns Text with its secrets redacted. Every offset stays where it was.
func (r *Result) Masked() string {
	switch {
	case r.masked != "":
	case r.File != nil && r.File.YAML.Source == r.Text:
		r.masked = r.File.MaskedSource()
	default:
		r.masked = loader.MaskSource(r.Text)
	}
	return r.masked
}

// DropTree frees File, for a caller that keeps many results. It first works out what a report
// of the findings will need, while that takes no second parse.
func (r *Result) DropTree() {
	if len(r.Diagnostics) > 0 {
		r.Index()
		r.Masked()
	}
	r.File = nil
	r.unfinished = nil
}

// Place returns the file and the range of a related place.
func (r *Result) Place(related Related) (path string, at source.Range) {
	if related.File != nil {
		return related.File.Path, related.File.Index().Range(related.Span)
	}
	return r.Path, r.Index().Range(related.Span)
}
