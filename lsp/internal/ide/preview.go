package ide

import (
	"fmt"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/plan"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/schema"
)

// Preview returns the action as `actionlint render` prints it when no argument is given.
// Each gap, where a caller's value would go, is marked as ⟨name⟩, and one that no caller can fill
// says why. It is false if the file does not load.
func (d *Document) Preview() (text string, ok bool) {
	action := d.File.RedactedAction()
	if action == nil {
		return "", false
	}
	dryRun := plan.New(action, plan.Call{Open: true})
	mark := func(name string) string {
		switch {
		case d.File.Argument(name) != nil:
			return gap(name)
		case looksLikeVariable(name) && strings.Contains(d.Text, "${"+name+"}"):
			return gap(name + ": unset variable")
		}
		return gap(name + ": not an argument")
	}
	var invariants []string
	for _, invariant := range action.Invariants {
		invariants = append(invariants, "- "+strings.ReplaceAll(invariant, "\n", "\n  "))
	}
	page := action.Name.String() + "\n"
	if action.State == schema.Archived {
		page += "  Archived: no plan can start from it.\n"
	}
	return page +
		d.section("Description", dryRun.Fill(action.Description, mark)) +
		d.section("Definition of done", dryRun.Fill(action.DefinitionOfDone, mark)) +
		d.section("Arguments", d.argumentTable(action, dryRun)) +
		d.section("Invariants", strings.Join(invariants, "\n")), true
}

func gap(name string) string { return "⟨" + name + "⟩" }

// section indents every line of its body, so that no text from the file can pass for a heading.
func (d *Document) section(title, body string) string {
	if body == "" {
		return ""
	}
	var section strings.Builder
	section.WriteString("\n" + title + "\n")
	for line := range strings.SplitSeq(d.File.Mask(body), "\n") {
		line = message.Escape(strings.ReplaceAll(line, "\t", "    "))
		section.WriteString(strings.TrimRight("  "+line, " ") + "\n")
	}
	return section.String()
}

func (d *Document) argumentTable(action *schema.Action, dryRun *plan.Plan) string {
	width := 0
	for _, argument := range action.Arguments {
		width = max(width, len([]rune(argument.Name)))
	}
	var rows []string
	for _, argument := range action.Arguments {
		value := "(not given)"
		if dryRun.UsesDefault(argument) {
			value = d.shown(python.Str(argument.Default)) + "  (default)"
		} else if argument.Required {
			value = gap(argument.Name) + "  (required)"
		}
		rows = append(rows, fmt.Sprintf("%-*s  %s", width, argument.Name, value))
	}
	return strings.Join(rows, "\n")
}
