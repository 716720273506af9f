// Package manual writes the documentation that comes from the code: that of the rules and of the format.
package manual

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/lint"
)

// Heading says what the rules of a severity have in common.
func Heading(severity lint.Severity) string {
	return [...]string{
		lint.Error:   "Errors: the loader refuses the file",
		lint.Warning: "Warnings: it loads, and will not do what its author meant",
		lint.Info:    "Info: worth knowing, and fails no run by default",
	}[severity]
}

// Example is a piece of YAML, or of a script, with its title.
type Example struct{ Title, YAML string }

// Examples returns a rule's bad and good examples, after what they need.
func Examples(rule *lint.Rule) []Example {
	examples := []Example{
		{"With this config", rule.Doc.Config},
		{"Beside a file that has", rule.Doc.Beside},
		{"At the earlier commit", rule.Doc.Before},
		{"Bad", rule.Doc.Bad},
		{"Good", rule.Doc.Good},
	}
	return slices.DeleteFunc(examples, func(example Example) bool { return example.YAML == "" })
}

// FixText says what the rule's fixes do.
func FixText(rule *lint.Rule) string {
	return cmp.Or(rule.Doc.Fix, "None is automatic. The finding says what to change.")
}

// Rule returns a rule's documentation as Markdown, without a heading.
func Rule(rule *lint.Rule) string {
	if rule.Doc.Plain { // nothing on a line can end an indented code block
		return fmt.Sprintf("A policy in the project's config:\n\n    %s.\n    %s\n", rule.Doc.Summary, rule.Doc.Why)
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%s.\n\n%s\n\n", rule.Doc.Summary, rule.Doc.Why)
	for _, example := range Examples(rule) {
		block := yamlBlock(example.YAML)
		if rule.Doc.Script && example.YAML != rule.Doc.Beside {
			block = strings.Replace(block, "yaml", "sh", 1)
		}
		fmt.Fprintf(&out, "%s:\n\n%s\n", example.Title, block)
	}
	return out.String() + "**Fix.** " + FixText(rule) + "\n"
}

// yamlBlock shows a character that cannot be seen as its escape.
func yamlBlock(yaml string) string {
	lines := strings.Split(yaml, "\n")
	for i, line := range lines {
		lines[i] = message.Escape(line)
	}
	return "```yaml\n" + strings.Join(lines, "\n") + "\n```\n"
}
