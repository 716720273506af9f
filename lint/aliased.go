package lint

import (
	"slices"
	"sort"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// aliased is the part of a file that aliases repeat. A guess about one of its uses may be wrong for the others.
type aliased struct {
	// spans are in file order, and none is inside another.
	spans []source.Span
	// isKey has the keys in them, since a misspelt key is a mistake in every use.
	isKey map[source.Span]bool
}

func aliasedIn(file *loader.File) *aliased {
	doc := file.YAML
	a := &aliased{isKey: map[source.Span]bool{}}
	if doc.Root == nil {
		return a
	}
	uses := commonUses(file)
	for node := range doc.Root.All() {
		oneFixSuitsAll := uses[node] != ""
		if !node.Shared || node.Alias != nil || oneFixSuitsAll {
			continue
		}
		for _, pair := range node.Pairs {
			a.isKey[pair.Key.Span] = true
		}
		span := node.Span
		if node.Style == yamltree.Block { // a new key goes after the comment on its last line
			span.End = source.LineEnd(doc.Source, span.End)
		}
		if len(a.spans) == 0 || span.Start >= a.spans[len(a.spans)-1].End {
			a.spans = append(a.spans, span)
		}
	}
	return a
}

// commonUses says of each anchored text what all its uses are: "actor", "pattern", or "" for anything else or a mix.
func commonUses(file *loader.File) map[*yamltree.Node]string {
	uses := map[*yamltree.Node]string{}
	for _, v := range file.Values {
		text := v.Node.Target()
		if !text.Anchored || !text.IsScalar() {
			continue
		}
		use := useOf(v.Key)
		if earlier, isSeen := uses[text]; isSeen && earlier != use {
			use = ""
		}
		uses[text] = use
	}
	return uses
}

func useOf(key *format.Key) string {
	switch {
	case key.IsActor():
		return "actor"
	case key == format.ValidationPattern:
		return "pattern"
	}
	return ""
}

// isChangedBy reports whether a fix changes a value that is repeated, or adds a key beside one.
func (a *aliased) isChangedBy(fix Fix) bool {
	return slices.ContainsFunc(fix.Edits, func(edit source.Edit) bool {
		i := sort.Search(len(a.spans), func(i int) bool { return a.spans[i].End >= edit.Span.End })
		return i < len(a.spans) && a.spans[i].Start <= edit.Span.Start && !a.isKey[edit.Span]
	})
}

// leaveAliasedToAuthor makes each unsafe fix manual that an alias would carry to another place.
// The less likely ones after it become manual too, or a run would take the next.
func (p *Pass) leaveAliasedToAuthor(fixes []Fix) {
	isLeft := false
	for i, fix := range fixes {
		if fix.Safe || fix.Manual {
			continue
		}
		if p.aliased == nil {
			p.aliased = aliasedIn(p.File)
		}
		isLeft = isLeft || p.aliased.isChangedBy(fix)
		fixes[i].Manual = isLeft
	}
}
