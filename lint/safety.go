package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// A rule says that its fix is safe from what it knows of one node. But an edit can change how the
// text around it is read, so the engine tries each such fix before anyone is offered it.

const (
	// trialBytes is about how much text may be loaded again to try the fixes of one file.
	trialBytes = 2 << 20
	minTrials  = 8
	// trialNodes is the largest tree that is built twice only to report. Past it a trial would
	// cost seconds and hundreds of megabytes, so it is left to ApplyFixes, which checks what it applies.
	trialNodes = 100_000
)

// trial tries the safe fixes of one file.
type trial struct {
	file *loader.File
	load func(text string) *loader.File
	left int // how many more times the file may be loaded
}

// verifySafeFixes removes each safe fix that changes more than it says, and marks as unsafe
// those that there was no budget left to try.
func verifySafeFixes(found []Diagnostic, file *loader.File, load func(string) *loader.File) {
	if file.YAML.Nodes > trialNodes {
		return
	}
	text := file.YAML.Source
	var fixes []*Fix
	for _, d := range found {
		for i := range d.Fixes {
			if d.Fixes[i].Safe && !swapsWords(text, d.Fixes[i].Edits) {
				fixes = append(fixes, &d.Fixes[i])
			}
		}
	}
	t := trial{file: file, load: load, left: max(trialBytes/(len(text)+1), minTrials)}
	// Each fix is tried alone if the budget allows. Otherwise neighbours go in different groups.
	groups := make([][]*Fix, len(fixes))
	if len(fixes) > t.left {
		groups = groups[:2]
	}
	for i, fix := range fixes {
		groups[i%len(groups)] = append(groups[i%len(groups)], fix)
	}
	for _, group := range groups {
		t.try(group)
	}
	for i := range found {
		found[i].Fixes = slices.DeleteFunc(found[i].Fixes, func(fix Fix) bool { return fix.Edits == nil })
	}
}

// swapsWords reports whether the edits only replace words with words, which cannot change the
// file's structure. Most safe fixes are of this kind, and so cost no second load.
func swapsWords(text string, edits []source.Edit) bool {
	return !slices.ContainsFunc(edits, func(edit source.Edit) bool {
		return !loader.IsVariableName(edit.Span.In(text)) || !loader.IsVariableName(edit.Text)
	})
}

// try applies the fixes together. If that does harm, it tries each half to find the cause.
func (t *trial) try(fixes []*Fix) {
	if t.left == 0 {
		for _, fix := range fixes {
			fix.Safe = false
		}
		return
	}
	t.left--
	edits := editsOf(fixes)
	if !source.Overlap(edits) && keepsMeaning(t.file, t.load(source.Apply(t.file.YAML.Source, edits)), fixes) {
		return
	}
	if len(fixes) == 1 {
		fixes[0].Edits = nil
		return
	}
	t.try(fixes[:len(fixes)/2])
	t.try(fixes[len(fixes)/2:])
}

// editsOf returns the edits of all the fixes, in file order.
func editsOf(fixes []*Fix) []source.Edit {
	var edits []source.Edit
	for _, fix := range fixes {
		edits = append(edits, fix.Edits...)
	}
	return source.Sorted(edits)
}

// keepsSyntax reports whether a file parses at least as well as it did.
func keepsSyntax(before, after *loader.File) bool {
	was, is := before.YAML, after.YAML
	if is.Has(yamltree.TooLarge) {
		return false
	}
	return was.Root == nil || is.Root != nil && len(is.Problems) <= len(was.Problems)
}

// keepsMeaning reports whether fixes were safe. A file that loads must load as the same action,
// and one that is refused must keep its scalars.
func keepsMeaning(before, after *loader.File, fixes []*Fix) bool {
	switch {
	case !keepsSyntax(before, after):
		return false
	case before.Loads():
		return describe(before) == describe(after)
	}
	return before.YAML.Root == nil || keepsScalars(before.YAML.Root, after.YAML.Root, fixes)
}

// keepsScalars reports whether each scalar that no fix is about is still read as it was.
func keepsScalars(before, after *yamltree.Node, fixes []*Fix) bool {
	// The scalars, the edits and the extents are all in file order, so one loop goes through them together.
	now := appendScalars(nil, after, 0)
	edits := editsOf(fixes)
	extents := extentsOf(fixes)
	shift := 0 // how far the edits so far have moved the text after them
	for _, was := range appendScalars(nil, before, 0) {
		for ; len(edits) > 0 && edits[0].Span.End <= was.Span.Start; edits = edits[1:] {
			shift += len(edits[0].Text) - (edits[0].Span.End - edits[0].Span.Start)
		}
		for len(extents) > 0 && extents[0].End <= was.Span.Start {
			extents = extents[1:]
		}
		if len(extents) > 0 && extents[0].Start < was.Span.End {
			continue // a fix is about it, so it has no place in the new text
		}
		start := was.Span.Start + shift
		for len(now) > 0 && now[0].Span.Start < start {
			now = now[1:]
		}
		if len(now) == 0 || now[0].Span.Start != start || !now[0].readsAs(was) {
			return false
		}
	}
	return true
}

// extentsOf returns the span from each fix's first edit to its last, in file order.
func extentsOf(fixes []*Fix) []source.Span {
	extents := make([]source.Span, len(fixes))
	for i, fix := range fixes {
		extents[i] = source.Span{Start: fix.Edits[0].Span.Start, End: fix.Edits[len(fix.Edits)-1].Span.End}
	}
	order.By(extents, func(s source.Span) int { return s.End })
	return extents
}

// scalar is a key or a value, with how deeply it is nested.
type scalar struct {
	*yamltree.Node
	depth int
}

func (s scalar) readsAs(other scalar) bool {
	return s.depth == other.depth && s.Kind == other.Kind && s.Text == other.Text
}

// appendScalars adds the scalars that are written out, in file order: not empty values, nor aliases.
func appendScalars(scalars []scalar, node *yamltree.Node, depth int) []scalar {
	switch {
	case node.Alias != nil:
	case node.IsScalar() && !node.Span.Empty():
		scalars = append(scalars, scalar{node, depth})
	case node.Pairs != nil:
		for _, pair := range node.Pairs {
			scalars = appendScalars(scalars, pair.Key, depth+1)
			scalars = appendScalars(scalars, pair.Value, depth+1)
		}
	default:
		for _, item := range node.Items {
			scalars = appendScalars(scalars, item, depth+1)
		}
	}
	return scalars
}

// describe is equal for two files that load as the same action. Unlike reflect.DeepEqual, it equates NaN with NaN.
func describe(file *loader.File) string {
	action := file.Action()
	if action == nil {
		return ""
	}
	var out strings.Builder
	for i := range action.Arguments {
		argument := &action.Arguments[i]
		for _, bound := range []*float64{argument.MinValue, argument.MaxValue} {
			if bound != nil {
				fmt.Fprint(&out, *bound)
			}
			out.WriteByte(',')
		}
		argument.MinValue, argument.MaxValue = nil, nil
	}
	fmt.Fprintf(&out, "%#v", *action)
	return out.String()
}
