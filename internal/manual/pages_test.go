package manual

import (
	"fmt"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/lint"
)

// Only the test that keeps the docs current needs whole pages.

const generated = "<!-- Generated from %s by `go test ./internal/manual -update`. -->\n\n"

// RulesPage returns docs/rules.md.
func RulesPage(all []*lint.Rule) string {
	var out strings.Builder
	fmt.Fprintf(&out, "# Rules\n\n"+generated, "rules")
	out.WriteString("`actionlint explain RULE` prints each entry. The examples leave out the required keys that they are not about. " +
		"[Configuration](configuration.md) says how to turn a rule off or change its severity, " +
		"and [Fixes](usage.md#fixes) what safe and unsafe mean.\n")
	for severity := lint.Error; severity >= lint.Info; severity-- {
		fmt.Fprintf(&out, "\n**%s**\n\n| Rule | Finds | Fix |\n|---|---|---|\n", Heading(severity))
		for _, rule := range all {
			if rule.Severity == severity {
				safety, _, _ := strings.Cut(rule.Doc.Fix, ":")
				fmt.Fprintf(&out, "| [`%s`](#%[1]s) | %s | %s |\n", rule.ID, rule.Doc.Summary, strings.ToLower(safety))
			}
		}
	}
	for _, rule := range all {
		fmt.Fprintf(&out, "\n## %s\n\n**%s.** %s", rule.ID, message.Capitalised(rule.Severity.String()), Rule(rule))
	}
	return out.String()
}

const wholeAction = `name: ops/deploy
description: Deploy ${service} to ${region}
strategy_actor: local/planner
execution_actor: local/coder
definition_of_done: ${service} passes its health checks in ${region}.
review_actor: local/critic
automation_profile: review
arguments:
  - name: service
    required: true
  - name: region
    default: eu
    validation_pattern: ^(eu|us)$
invariants:
  - No data is deleted
`

// FormatPage returns docs/format.md.
func FormatPage() string {
	var out strings.Builder
	fmt.Fprintf(&out, "# The action format\n\n"+generated, "internal/action/format")
	out.WriteString("An action is one YAML mapping in one file:\n\n```yaml\n" + wholeAction + "```\n\n")
	out.WriteString("The first five keys are required. Any key that is not listed here is refused. " +
		"White space around text is stripped, and `${VAR}` in any text is replaced if that variable is set. " +
		"[How a file is loaded](loader.md) has the details.\n")
	writeKeys(&out, "Keys of an action", "", format.ActionKeys)
	writeKeys(&out, "Keys of an argument", "arguments[].", format.ArgumentKeys)
	return out.String()
}

func writeKeys(out *strings.Builder, title, prefix string, keys format.Table) {
	fmt.Fprintf(out, "\n## %s\n\n| Key | Type | Default | Deprecated spelling |\n|---|---|---|---|\n", title)
	for _, key := range keys {
		fallback, alias := "required", ""
		if !key.Required {
			fallback = "`" + key.Default + "`"
		}
		if key.Alias != "" {
			alias = "`" + key.Alias + "`"
		}
		anchor := strings.TrimSuffix(prefix, "[].") + key.Name
		fmt.Fprintf(out, "| [`%s`](#%s) | %s | %s | %s |\n", key.Name, anchor, key.Type, fallback, alias)
	}
	for _, key := range keys {
		fmt.Fprintf(out, "\n### `%s%s`\n\n%s", prefix, key.Name, Key(key))
		if key.Type == format.Enum {
			out.WriteString("\n| Value | Meaning |\n|---|---|\n")
			for _, choice := range key.Choices {
				fmt.Fprintf(out, "| `%s` | %s |\n", choice.Value, choice.Help)
			}
		} else if len(key.Choices) > 1 {
			fmt.Fprintf(out, "\nBuilt in: `%s`.\n", strings.Join(key.Values(), "`, `"))
		}
	}
}
