package manual

import (
	"fmt"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
)

// Key returns a key's help, type, limits, default and example as Markdown, without a heading.
func Key(key *format.Key) string {
	facts := []string{message.Capitalised(key.Type.String())}
	if key.Nullable {
		facts[0] += ", or null"
	}
	if limits := key.Limits(); limits != "" {
		facts[0] += "; " + limits
	}
	if key.Required {
		facts = append(facts, "Required")
	} else {
		facts = append(facts, "Default: `"+key.Default+"`")
	}
	return key.Help + "\n\n" + strings.Join(facts, ". ") + ".\n\n" + yamlBlock(key.Example)
}

// FormatPage returns docs/format.md.
func FormatPage() string {
	var out strings.Builder
	fmt.Fprintf(&out, "# The action format\n\n"+generated, "internal/action/format")
	out.WriteString("An action is one YAML mapping in one file. Any key that is not listed here is refused. " +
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
