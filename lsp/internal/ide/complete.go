package ide

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lsp/internal/ide/sketch"
)

// Completions are what may be typed at a place.
type Completions struct {
	// Span is what each item replaces. It holds the cursor, and lies on one line.
	Span source.Span
	// Items come with the most useful first.
	Items []Item
}

// Item is one completion.
type Item struct {
	Label, Detail string
	Kind          ItemKind
	// Filter is what the typed text is matched against, if that is not the label.
	Filter string
	// Docs is Markdown.
	Docs string
	// Text is what is inserted. A line after the first lacks the indentation of the cursor's line.
	Text string
	// Snippet, if set, is Text in snippet syntax.
	Snippet string
	// Outdent is the indentation to delete before the word. The later lines follow what is left of it.
	Outdent source.Span
	// OpensValues says that there is more to offer right after the item.
	OpensValues  bool
	IsDeprecated bool

	describe func() string // builds Docs lazily, since most of a long list is dropped
}

// ItemKind says what an item is.
type ItemKind uint8

// The kinds of item.
const (
	KeyItem ItemKind = iota
	ValueItem
	ArgumentItem
	SnippetItem
)

// maxItems keeps a reply small. The editor asks again as the word grows.
const maxItems = 200

// completer collects the completions at one place.
type completer struct {
	*Document
	Completions
	cursor int
	// top is the root of a sketch with the cursor in it, and at is the cursor's node. A caller has neither.
	top, at *sketch.Node
}

func (c *completer) add(item Item) { c.Items = append(c.Items, item) }

func (c *completer) drop(unwanted func(Item) bool) { c.Items = slices.DeleteFunc(c.Items, unwanted) }

// Complete returns the completions at an offset. afterSpace says that typing a space triggered
// the request; indenting a line should not open the list of keys.
func (d *Document) Complete(cursor int, afterSpace bool) Completions {
	if d.Kind == Caller {
		return d.completeInCaller(cursor)
	}
	c, comment := d.completer(cursor)
	switch {
	case !comment.Empty():
		c.ignoredRules(comment)
	case c.at == nil:
	case d.Kind == Action && inTemplate(c.at):
		c.placeholders()
	case !c.at.Block && c.findWord():
		if !afterSpace || !source.StartsLine(d.Text, cursor) {
			c.keysOrValues()
		}
	}
	return c.finish()
}

// Start returns the snippet for a whole action, if nothing but the word at the cursor is written yet.
func (d *Document) Start(cursor int) Completions {
	c, _ := d.completer(cursor)
	if c.at != nil && c.findWord() {
		c.wholeAction()
	}
	return c.finish()
}

func (d *Document) completer(cursor int) (c *completer, comment source.Span) {
	shape := d.sketch(cursor)
	return &completer{Document: d, top: shape.Root, at: shape.At, cursor: cursor}, shape.Comment
}

// findWord selects the key or value at the cursor for replacement. It fails if that spans several lines.
func (c *completer) findWord() bool {
	c.Span = c.at.Span
	if blank := strings.IndexAny(c.Text[c.cursor:c.Span.End], " \t\r\n"); blank >= 0 {
		c.Span.End = c.cursor + blank
	}
	return !strings.ContainsAny(c.typed(), "\r\n")
}

// typed returns the part of the word that is before the cursor.
func (c *completer) typed() string { return c.Text[c.Span.Start:c.cursor] }

// keysOrValues offers what fits the cursor's slot, and what may start a line near it.
func (c *completer) keysOrValues() {
	wanted := c.slotOf(c.at.Parent)
	mayBeKey := !c.at.AfterColon
	switch {
	case strings.Contains(c.typed(), "$") && !wanted.isSchema: // a variable is being typed
		return
	case mayBeKey && !c.hasRoomForKey():
	case wanted.names != noNames && mayBeKey, wanted.rule != nil:
		c.configItems(wanted)
	case mayBeKey && (wanted.keys != nil || wanted.isSchema):
		c.wholeAction()
		c.schemaSkeleton()
		c.keys(c.at.Parent, c.gap())
	case mayBeKey && wanted.keyword.Name == "properties":
		c.argumentProperties()
	case c.at.Kind == sketch.Key:
	case wanted.key != nil:
		c.keyValues(wanted.key)
	default:
		c.keywordValues(wanted.keyword)
	}
	c.keysOfItemAbove()
	c.newArgument()
	c.outdented()
}

// gap returns the space that is missing after a colon or a dash.
func (c *completer) gap() string {
	if before := c.Text[:c.Span.Start]; strings.HasSuffix(before, ":") || strings.HasSuffix(before, "-") {
		return " "
	}
	return ""
}

// closer returns the quote that is missing after the word.
func (c *completer) closer() string {
	if c.at.Unclosed && c.Span.End == c.at.Span.End {
		return string(c.at.Quote)
	}
	return ""
}

// narrow keeps only the items that contain what is typed, if there are more than limit.
func (c *completer) narrow(limit int) {
	if len(c.Items) > limit {
		typed := message.Fold(c.typed())
		c.drop(func(item Item) bool { return !strings.Contains(message.Fold(item.Label), typed) })
		// A short name must not be pushed off the list by longer ones that contain it.
		order.By(c.Items, func(item Item) int { return len(item.Label) })
	}
}

func (c *completer) finish() Completions {
	c.narrow(maxItems)
	c.Items = c.Items[:min(len(c.Items), maxItems)]
	c.drop(func(item Item) bool { return c.File.Mask(item.Text) != item.Text }) // it holds a credential
	for i, item := range c.Items {
		if item.describe != nil {
			c.Items[i].Docs = item.describe()
		}
		// Neovim 0.11 cuts plain text at its first space.
		if item.Snippet == "" && strings.Contains(item.Text, " ") {
			c.Items[i].Snippet = escapeSnippet(item.Text) + "$0"
		}
	}
	return c.Completions
}

// requiredFirst returns the required elements and then the others, each in the order that they had.
func requiredFirst[T any](all []T, isRequired func(T) bool) []T {
	var required, optional []T
	for _, element := range all {
		if isRequired(element) {
			required = append(required, element)
		} else {
			optional = append(optional, element)
		}
	}
	return append(required, optional...)
}
