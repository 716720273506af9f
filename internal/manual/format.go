package manual

import (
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
