package ide

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lsp/internal/ide/sketch"
)

// snippetSyntax matches an escape, a tab stop with a default, and the final tab stop.
// We use no tab stops with choices, because Neovim leaves them blank until they are visited.
var snippetSyntax = lazy.Pattern(`\\(.)|\$\{\d:([^}]*)\}|\$0`)

func escapeSnippet(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), "$", `\$`)
}

// setLines gives an item a snippet of several lines.
// The first follows lead, and the others start at the same column.
func (c *completer) setLines(item *Item, lead string, lines ...string) {
	before := c.Text[source.LineStart(c.Text, c.Span.Start):c.Span.Start]
	item.Snippet = lead + strings.Join(lines, "\n"+spaces(len(strings.TrimLeft(before, " \t"))+len(lead)))
	item.Text = snippetSyntax().ReplaceAllString(item.Snippet, "$1$2")
}

// isBareWord reports whether several lines can be inserted at the cursor.
func (c *completer) isBareWord() bool {
	isPlain := c.at.Kind == sketch.Scalar && !c.at.Block && c.at.Quote == 0
	return isPlain && !c.at.AfterColon && !c.at.InFlow && c.Span == c.at.Span
}

func (c *completer) wholeAction() {
	if c.Kind == Config || len(c.top.Children) != 1 || c.top.Children[0] != c.at || !c.isBareWord() {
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
	c.add(item)
}

func (c *completer) likelyActor(key *format.Key, fallback string) string {
	if actors := c.actors(key); len(actors) > 0 {
		return actors[0].Label
	}
	return fallback
}

func (c *completer) newArgument() {
	if lead, ok := c.argumentLead(); ok {
		c.argumentSnippet(lead)
	}
}

// argumentSnippet offers a whole argument. lead precedes its first key, and has the dash unless that is typed.
func (c *completer) argumentSnippet(lead string) {
	if c.Kind == Config { // in a policy, arguments holds a schema
		return
	}
	name := "my_argument"
	for taken := c.argumentsByName(); taken[name] != nil; {
		name += "_2"
	}
	margin := spaces(len(lead))
	item := Item{Label: "argument", Kind: SnippetItem, Detail: "A new argument"}
	c.setLines(&item, c.gap(),
		lead+format.ArgumentName.Name+": ${1:"+name+"}",
		margin+format.ArgumentType.Name+": ${2:string}",
		margin+format.Required.Name+": ${3:true}",
		margin+format.ArgumentDescription.Name+": ${4:What it means}$0",
	)
	c.add(item)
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
	if list.Kind != sketch.Key || c.slotOf(list).key != format.Arguments || !c.isBetweenItems(list) {
		return "", false
	}
	style := styleOf(c.top)
	column := max(list.Column+style.listIndent, c.at.Column)
	if items := list.Each(sketch.Item); len(items) > 0 {
		column = items[0].Column
		style.dashWidth = dashWidth(items[0])
	}
	return spaces(column-c.at.Column) + style.dash(), column >= c.at.Column
}

// isBetweenItems reports whether the list is in block style, and an item at the cursor would not split another.
func (c *completer) isBetweenItems(list *sketch.Node) bool {
	afterKey := strings.TrimLeft(c.Text[list.Span.End:source.LineEnd(c.Text, list.Span.End)], "\"': \t")
	isBlock := afterKey == "" || afterKey[0] == '#' || afterKey[0] == '&'
	return isBlock && !slices.ContainsFunc(list.Children, func(child *sketch.Node) bool {
		return child != c.at && (child.InFlow || child.Extent().Contains(c.Span))
	})
}
