package ide

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/manual"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lsp/internal/ide/sketch"
)

// Hover returns Markdown about what is at an offset, with its span, or "".
// For an actor or a profile that has a file, ask that file for its [Document.Summary].
func (d *Document) Hover(cursor int) (markdown string, span source.Span) {
	if name, ok := d.NameAt(cursor); ok && (d.Kind == Caller || name.Kind == Action) {
		return d.aboutName(name), name.Span
	}
	if d.Kind == Caller {
		return d.aboutIgnoredRule(d.lineAt(cursor), cursor)
	}
	if d.Kind != Action && d.Kind != Config {
		return "", span
	}
	shape := d.sketch(cursor)
	at := shape.At
	switch {
	case !shape.Comment.Empty():
		return d.aboutIgnoredRule(shape.Comment, cursor)
	case at == nil:
		return "", span
	case at.Kind == sketch.Key && !inTemplate(at):
		return d.aboutKey(at), at.Span
	case d.Kind == Config:
		return d.aboutValue(at), at.Span
	}
	arguments := d.argumentsByName()
	// Between two adjacent tokens, the later one wins.
	for _, token := range slices.Backward(d.tokensIn(at, arguments)) {
		switch {
		case !token.Span.Contains(source.At(cursor)):
		case token.Kind == ArgumentToken:
			return d.aboutArgument(arguments[token.name]), token.Span
		case token.Kind == EscapeToken:
			return titled("$$", "The agent is given one dollar sign."), token.Span
		default:
			return d.aboutVariable(token.name, inTemplate(at)), token.Span
		}
	}
	return d.aboutValue(at), at.Span
}

func (d *Document) aboutIgnoredRule(comment source.Span, cursor int) (markdown string, span source.Span) {
	id, _, ok := d.ruleAt(comment, cursor)
	if rule := d.rule(id.In(d.Text)); ok && rule != nil {
		return titled(rule.ID, manual.Rule(rule)), id
	}
	return "", span
}

func (d *Document) aboutName(name Name) string {
	switch {
	case name.Kind == Profile:
		return aboutProfile(name.Text)
	case d.Kind == Action:
		return d.deprecation(name.Text)
	case name.Argument == "":
		return d.aboutAction(name.Text)
	}
	if action := d.Project.Action(name.Text); action != nil {
		if a := action.argumentsByName()[name.Argument]; a != nil {
			return action.aboutArgument(a)
		}
	}
	return ""
}

func (d *Document) aboutAction(name string) string {
	markdown := d.deprecation(name)
	if action := d.Project.Action(name); action != nil {
		markdown += action.Summary()
	}
	return markdown
}

// deprecation returns the config's advice about an action that is being retired, or "".
func (d *Document) deprecation(action string) string {
	advice, isDeprecated := d.Settings.Deprecated[action]
	switch {
	case !isDeprecated:
		return ""
	case advice == "":
		return "This action is deprecated.\n\n"
	}
	return codeBlock("Deprecated: "+d.shown(advice)) + "\n"
}

func (d *Document) aboutKey(n *sketch.Node) string {
	switch slot := d.slotOf(n); {
	case slot.rule != nil:
		return titled(slot.rule.ID, manual.Rule(slot.rule))
	case slot.key != nil && slot.key.Name != n.Text:
		return "`" + slot.key.Alias + "` is deprecated: write `" + slot.key.Name + "`.\n\n" + manual.Key(slot.key)
	case slot.key != nil:
		return titled(slot.key.Name, d.aboutFormatKey(slot.key))
	case slot.keyword.Name != "":
		return titled(slot.keyword.Name, slot.keyword.Help)
	}
	return ""
}

func (d *Document) aboutFormatKey(key *format.Key) string {
	if d.Kind == Config && !slices.Contains(format.ActionKeys, key) {
		return key.Help + "\n\n```yaml\n" + key.Example + "\n```\n"
	}
	return manual.Key(key)
}

func (d *Document) aboutValue(n *sketch.Node) string {
	text := n.Text
	switch slot := d.slotOf(n.Parent); {
	case slot.rule != nil:
		if help := levelHelp[text]; help != "" {
			return titled(text, help)
		}
	case slot.key == format.AutomationProfile:
		return aboutProfile(text)
	case slot.key == format.ArgumentName:
		if a := d.argumentsByName()[text]; a != nil {
			return d.aboutArgument(a)
		}
	case slot.key != nil:
		if slot.key.Type == format.Enum {
			text, _ = slot.key.Canonical(text)
		}
		if choice, ok := slot.key.Choice(text); ok {
			return titled(choice.Value, choice.Help)
		}
	case slot.keyword.Name == "type":
		for _, t := range inputschema.Types() {
			if t.Name == text {
				return titled(t.Name, t.Help)
			}
		}
	}
	return ""
}

func (d *Document) aboutVariable(name string, inTemplate bool) string {
	const when = "comes from the environment in which the action is created."
	title := d.shown(name)
	value, isSet := d.File.Env(name)
	switch {
	case d.File.IsSecret(name):
		value = secret.Redacted
	case !isSet && inTemplate && !looksLikeVariable(name):
		return "" // the finding says it all
	case !isSet && inTemplate:
		return titled(title, "No argument has this name, so it "+when)
	case !isSet:
		return titled(title, "This "+when)
	}
	return titled(title, "This "+when+" `"+config.FileName+"` has:\n\n"+codeBlock(title+": "+d.shown(value)))
}

// aboutProfile places a built-in profile among the others, which is all that CleverAgents documents about it.
// It returns "" for any other profile.
func aboutProfile(name string) string {
	profiles := format.AutomationProfile.Values()
	rank := slices.Index(profiles, name)
	if rank < 0 {
		return ""
	}
	profiles[rank] = "**" + name + "**"
	return titled(name, fmt.Sprintf("%s It is number %d of %d, from the most human oversight to the least:\n\n%s\n",
		format.AutomationProfile.Choices[rank].Help, rank+1, len(profiles), strings.Join(profiles, " → ")))
}
