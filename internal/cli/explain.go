package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/cli/report"
	"github.com/cleveragents/actionlint/internal/manual"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/run"
	"github.com/cleveragents/actionlint/lint"
)

func (a *app) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "explain [RULE]",
		Short:             "List the rules, or say why one matters and how to fix it",
		Example:           "  actionlint explain\n  actionlint explain camel-case-key",
		Args:              arguments(0, 1, "one rule at most"),
		ValidArgsFunction: a.completeRules,
		RunE: func(_ *cobra.Command, args []string) error {
			linter := lint.New(a.rules, nil)
			if len(args) == 0 || !config.IsReserved(args[0], linter.RuleIDs()) { // finding the policies takes a walk
				known, err := a.knownRules()
				if err != nil {
					return err
				}
				linter = lint.New(known, nil)
			}
			if len(args) == 0 {
				return a.print(ruleList(linter.Rules(), a.style(a.stdout)))
			}
			if rule := linter.Rule(args[0]); rule != nil {
				return a.print(explanation(rule, a.style(a.stdout)))
			}
			if args[0] == invalidInputs.ID {
				return a.print(explanation(invalidInputs, a.style(a.stdout)))
			}
			return run.UnknownRule(args[0], linter.RuleIDs())
		},
	}
}

func (a *app) schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the action format as a JSON Schema",
		Example: "  actionlint schema > action.schema.json",
		Args:    arguments(0, 0, "no arguments"),
		RunE:    func(*cobra.Command, []string) error { return a.print(format.JSONSchema()) },
	}
}

func ruleList(all []*lint.Rule, style report.Style) string {
	isPolicy := func(rule *lint.Rule) bool { return rule.Doc.Plain }
	var out strings.Builder
	section := func(title string, belongs func(*lint.Rule) bool) {
		if !slices.ContainsFunc(all, belongs) {
			return
		}
		out.WriteString(title + "\n")
		for _, rule := range all {
			if belongs(rule) {
				paddedID := fmt.Sprintf("%-22s", rule.ID)
				fmt.Fprintf(&out, "  %s %s\n", style.Paint(report.Bold, paddedID), rule.Doc.Summary)
			}
		}
		out.WriteString("\n")
	}
	for severity := lint.Error; severity >= lint.Info; severity-- {
		title := style.Paint(report.SeverityPaint(severity), manual.Heading(severity))
		section(title, func(rule *lint.Rule) bool { return rule.Severity == severity && !isPolicy(rule) })
	}
	section(style.Paint(report.Bold, "Policies: this project's own rules"), isPolicy)
	return out.String() + "Run 'actionlint explain RULE' for why one matters, with examples.\n"
}

func explanation(rule *lint.Rule, style report.Style) string {
	const readable, margin = 80, "    "
	width := min(cmp.Or(style.Width, readable), readable)
	severity := style.Paint(report.SeverityPaint(rule.Severity), rule.Severity.String())
	paragraphs := []string{
		style.Paint(report.Bold, rule.ID) + " (" + severity + ")",
		indent(wrap(rule.Doc.Summary+".", width), ""),
		indent(wrap(rule.Doc.Why, width), ""),
	}
	section := func(title, body string) {
		paragraphs = append(paragraphs, style.Paint(report.Bold, title+":"), indent(body, margin))
	}
	for _, example := range manual.Examples(rule) {
		section(example.Title, example.YAML)
	}
	section("Fix", wrap(manual.FixText(rule), width-len(margin)))
	return strings.Join(paragraphs, "\n\n") + "\n"
}

func wrap(text string, width int) string {
	var out strings.Builder
	column := 0
	for word := range strings.FieldsSeq(text) {
		if column > 0 && column+1+len(word) > width {
			out.WriteString("\n")
			column = 0
		} else if column > 0 {
			out.WriteString(" ")
			column++
		}
		out.WriteString(word)
		column += len(word)
	}
	return out.String()
}

// indent puts prefix before each line of text, and escapes control characters.
func indent(text, prefix string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = prefix + printable(strings.ReplaceAll(line, "\t", "    "))
		}
	}
	return strings.Join(lines, "\n")
}

// printable is message.Escape for text that may start a line, where a CI runner would run "::command::".
func printable(line string) string {
	line = message.Escape(line)
	if strings.HasPrefix(strings.TrimSpace(line), "::") {
		return strings.Replace(line, ":", `\x3a`, 1)
	}
	return line
}
