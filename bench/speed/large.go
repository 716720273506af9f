package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/cleveragents/actionlint/internal/cli/report"
)

const head = "name: local/large\nstrategy_actor: local/s\nexecution_actor: local/e\ndefinition_of_done: Done.\n"

// manyArguments has a finding with a safe fix in each argument.
func manyArguments(count int) string {
	var text strings.Builder
	text.WriteString(head + "description: Large\narguments:\n")
	for i := range count {
		fmt.Fprintf(&text, "  - name: argument_%d\n    type: integer\n    minValue: 1\n", i)
	}
	return text.String()
}

// manyPlaceholders has all its findings on one line, which is not ASCII.
func manyPlaceholders(count int) string {
	var text strings.Builder
	text.WriteString(head + `description: "`)
	for i := range count {
		fmt.Fprintf(&text, "é ${name_%d} ", i)
	}
	return text.String() + "\"\n"
}

func largeFiles() {
	modes := [][]string{{"--fix"}, {"--fix", "--unsafe-fixes"}}
	for _, format := range report.Formats {
		modes = append(modes, []string{"--format", format.Name})
	}
	for _, shape := range []struct {
		name string
		text func(int) string
	}{{"arguments", manyArguments}, {"placeholders on one line", manyPlaceholders}} {
		fmt.Printf("20,000 / 2,000 %s\n", shape.name)
		for _, mode := range modes {
			sized := func(count int) command {
				text := []byte(shape.text(count))
				return command{
					name: "actionlint", folder: *work, args: append([]string{"--fail-on", "never", "one.yaml"}, mode...),
					prepare: func() error { return os.WriteFile(filepath.Join(*work, "one.yaml"), text, 0o666) },
				}
			}
			results := measure(5, sized(20_000), sized(2_000))
			goal(fmt.Sprintf("%s (%.0f ms)", strings.Join(mode, " "), results[0].seconds()*1000), results[0].over(results[1]), "<=", 12)
		}
	}
}
