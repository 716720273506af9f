package ide

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lsp/internal/ide/sketch"
)

// snippetSyntax matches an escape, a tab stop with a default, and the final tab stop.
// We use no tab stops with choices, because Neovim leaves them blank until they are visited.
var snippetSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\\(.)|\$\{\d:([^}]*)\}|\$0`)
})

func escapeSnippet(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), "$", `\$`)
}

// setLines gives an item a snippet of several lines. The first follows lead, and the others start at the same column.
func (c *completer) setLines(item *Item, lead string, lines ...string) {
	before := c.Text[source.LineStart(c.Text, c.Span.Start):c.Span.Start]
	item.Snippet = lead + strings.Join(lines, "\n"+spaces(len(strings.TrimLeft(before, " \t"))+len(lead)))
	item.Text = snippetSyntax().ReplaceAllString(item.Snippet, "$1$2")
}

// isBareWord reports whether several lines can be inserted at the cursor.
func (c *completer) isBareWord() bool {
	return c.at.Kind == sketch.Scalar && !c.at.AfterColon && !c.at.InFlow && !c.at.Block && c.at.Quote == 0 && c.Span == c.at.Span
}

func (c *completer) wholeAction() {
	if c.Kind == Config || len(c.root.Children) != 1 || c.root.Children[0] != c.at || !c.isBareWord() {
		return
	}
	name := strings.TrimSuffix(filepath.Base(c.Path), filepath.Ext(c.Path))
	if !format.IsNamePart(name) {
		name = "my-action"
	}
	item := Item{Label: "action", Kind: SnippetItem, Detail: "A whole CleverAgents action"}
	c.setLines(&item, c.gap(),
		format.Name.Name+": ${1:local/"+name+"}",
		format.Description.Name+": ${2:What the action does}",
		format.StrategyActor.Name+": ${3:"+c.likelyActor(format.StrategyActor, "local/planner")+"}",
		format.ExecutionActor.Name+": ${4:"+c.likelyActor(format.ExecutionActor, "local/coder")+"}",
		format.DefinitionOfDone.Name+": |",
		"  ${5:How an agent can tell that the work is finished.}",
		"$0",
	)
	c.Items = append(c.Items, item)
}

func (c *completer) likelyActor(key *format.Key, fallback string) string {
	if actors := c.actors(key); len(actors) > 0 {
		return actors[0].name
	}
	return fallback
}

func (c *completer) newArgument() {
	lead, ok := c.argumentLead()
	if !ok {
		return
	}
	margin := spaces(len(lead))
	item := Item{Label: "argument", Kind: SnippetItem, Detail: "A new argument"}
	c.setLines(&item, c.gap(),
		lead+format.ArgumentName.Name+": ${1:"+c.newArgumentName()+"}",
		margin+format.ArgumentType.Name+": ${2:string}",
		margin+format.Required.Name+": ${3:true}",
		margin+format.ArgumentDescription.Name+": ${4:What it means}$0",
	)
	c.Items = append(c.Items, item)
}

func (c *completer) newArgumentName() string {
	name := "my_argument"
	for taken := c.argumentsByName(c.root); taken[name] != nil; {
		name += "_2"
	}
	return name
}

// argumentLead returns what must precede a new argument's first key, if one can start at the cursor.
func (c *completer) argumentLead() (lead string, ok bool) {
	if !c.isBareWord() {
		return "", false
	}
	list := c.at.Parent
	if list.Kind == sketch.Item {
		return "", len(list.Children) == 1 && c.slotOf(list.Parent).key == format.Arguments
	}
	if i := slices.Index(list.Children, c.at); list.Kind == sketch.Root && i > 0 {
		list = list.Children[i-1]
	}
	if list.Kind != sketch.Key || c.slotOf(list).key != format.Arguments || !c.endsItem(list) {
		return "", false
	}
	style := styleOf(c.root)
	column := max(list.Column+style.listIndent, c.at.Column)
	if items := list.Each(sketch.Item); len(items) > 0 {
		column, style.dashWidth = items[0].Column, dashWidth(items[0])
	}
	return spaces(column-c.at.Column) + style.dash(), column >= c.at.Column
}

// endsItem reports whether the list is in block style, and an item at the cursor would not split another item.
func (c *completer) endsItem(list *sketch.Node) bool {
	afterKey := strings.TrimLeft(c.Text[list.Span.End:source.LineEnd(c.Text, list.Span.End)], "\"': \t")
	return (afterKey == "" || afterKey[0] == '#' || afterKey[0] == '&') && !slices.ContainsFunc(list.Children, func(child *sketch.Node) bool {
		return child != c.at && (child.InFlow || child.Extent().Contains(c.Span))
	})
}
