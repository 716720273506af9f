package ide

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/kind"
	"github.com/cleveragents/actionlint/lsp/internal/ide/sketch"
)

// Summary returns Markdown about the action, actor or profile that the document defines.
func (d *Document) Summary() string {
	switch d.Kind {
	case Action:
		return d.actionSummary()
	case Actor:
		return "An actor.\n\n" + codeBlock(d.entries(d.root())...)
	}
	const scale = "For a kind of step, 1.0 means that a person approves it, and 0.0 that nobody does."
	return "An automation profile. " + scale + "\n\n" + codeBlock(d.entries(d.root())...)
}

func (d *Document) actionSummary() string {
	var lines []string
	for _, key := range []*format.Key{format.Name, format.Description, format.State, format.AutomationProfile} {
		if text := valueText(d.File.Top.Field(key)); text != "" {
			lines = append(lines, key.Name+": "+d.shown(text))
		}
	}
	for _, a := range d.usableArguments() {
		facts := a.signature()
		if a[format.Default] != "" && !a.isRequired() { // a required argument never takes its default
			facts += ", default " + d.shown(a.visible(format.Default)) // some secrets are known only at a line's start
		}
		lines = append(lines, d.shown("--arg "+a.name()+" ("+facts+") "+a[format.ArgumentDescription]))
	}
	return codeBlock(lines...)
}

// actorKeys say which model an actor runs on, and what it can do.
var actorKeys = []string{"provider", "model", "unsafe", "tools", "skills", "agent_skills", "mcp_servers"}

// entries returns a line for each key at any depth that belongs in the summary of an actor or a profile.
// Any other key may hold a password.
func (d *Document) entries(mapping *sketch.Node) (lines []string) {
	for _, n := range mapping.Children {
		isIntro := mapping.Kind == sketch.Root && (n.Text == "name" || n.Text == "description")
		isSetting := d.Kind == Profile && isSafeguard(n.Text) || slices.Contains(actorKeys, n.Text)
		if n.Kind == sketch.Key && (isIntro || isSetting) {
			// The key loses its backticks, which could end the code block.
			lines = append(lines, d.shown(strings.ReplaceAll(n.Text, "`", "")+": "+briefValue(n)))
		} else {
			lines = append(lines, d.entries(n)...)
		}
	}
	return lines
}

func isSafeguard(name string) bool {
	return slices.ContainsFunc(kind.ProfileKeys, func(key kind.ProfileKey) bool { return key.Name == name })
}

// briefValue returns a key's text, or the names in its list or mapping. The rest of a
// tool's definition is left out, because it is long and may hold a password.
func briefValue(key *sketch.Node) string {
	if key.Value() != nil {
		var lines []string
		for _, line := range key.Each(sketch.Scalar) {
			lines = append(lines, line.Content())
		}
		return strings.Join(lines, " ")
	}
	var names []string
	for _, child := range key.Children {
		if child.Kind == sketch.Item && len(child.Children) > 0 {
			child = cmp.Or(child.Child("name").Value(), child.Children[0])
		}
		names = append(names, child.Text)
	}
	return "[" + strings.Join(names, ", ") + "]"
}
