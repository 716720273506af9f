package main

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/cleveragents/actionlint/internal/cli/report"
)

const head = "name: local/large\nstrategy_actor: local/s\nexecution_actor: local/e\ndefinition_of_done: Done.\n"

// repeat returns count copies of text, each with its own number in place of "#".
func repeat(text string, count int) string {
	var out strings.Builder
	for i := range count {
		out.WriteString(strings.ReplaceAll(text, "#", strconv.Itoa(i)))
	}
	return out.String()
}

// files are the names and the texts of a command's input.
type files map[string]string

// growth checks that a tenth of the input takes at least a twelfth of the time.
// It returns the results, the large one first.
func growth(what string, count int, input func(count int) files, c command) []result {
	sized := func(count int) command {
		c := c
		c.name = "actionlint"
		c.folder = filepath.Join(*work, "one")
		texts := input(count)
		c.prepare = func() {
			for name, text := range texts {
				write(filepath.Join(c.folder, name), text)
			}
		}
		return c
	}
	results := measure(time.Second, sized(count), sized(count/10))
	atMost(what, results, 12)
	return results
}

func largeFiles() {
	modes := [][]string{{"--fix"}, {"--fix", "--unsafe-fixes"}}
	for _, format := range report.Formats {
		modes = append(modes, []string{"--format", format.Name})
	}
	for _, shape := range []struct{ name, before, each, after string }{
		{
			"arguments, each with a safe fix", "description: Large\narguments:\n",
			"  - name: argument_#\n    type: integer\n    minValue: 1\n", "",
		},
		{"placeholders on one line that is not ASCII", `description: "`, "é ${name_#} ", "\"\n"},
	} {
		fmt.Printf("20,000 / 2,000 %s\n", shape.name)
		input := func(count int) files {
			return files{"a.yaml": head + shape.before + repeat(shape.each, count) + shape.after}
		}
		for _, mode := range modes {
			args := append([]string{"--fail-on", "never", "a.yaml"}, mode...)
			growth(strings.Join(mode, " "), 20_000, input, command{args: args})
		}
	}
}

// awkwardShapes are inputs that grow in two ways at once, for which a simple approach takes quadratic time or output.
func awkwardShapes() {
	const described = head + "description: Large\n"
	lint := func(prints string, flags ...string) command {
		args := []string{"--fail-on", "never", "--format", "json", "a.yaml"}
		return command{args: append(args, flags...), prints: prints}
	}
	render := command{args: strings.Fields("render a.yaml --inputs inputs.yaml --format json"), exit: 1}
	render.prints = "invalid-inputs"
	fmt.Println("Awkward inputs, over a tenth of their size")
	for _, shape := range []struct {
		name    string
		count   int
		input   func(count int) files
		command command
	}{
		{"1,000 items like {a:[1]}", 1000, func(count int) files {
			return files{"a.yaml": described + "inputs_schema:\n  examples:\n" + repeat("  - {a:[1]}\n", count)}
		}, lint(`"files": 1`)},
		{"a long pattern in 2,000 arguments", 2000, func(count int) files {
			first := "  - {name: a, validation_pattern: &p '^(x" + repeat("|word#", count) + ")$'}\n"
			others := repeat("  - {name: a#, default: word#, validation_pattern: *p}\n", count)
			return files{"a.yaml": described + "arguments:\n" + first + others}
		}, lint(`"files": 1`)},
		{"3,000 secrets and findings", 3000, func(count int) files {
			return files{
				"a.yaml": described + "arguments:\n" + repeat("  - {name: a#, type: integer, minValue: 1}\n", count),
				"env":    repeat("TOKEN_#=value-of-#-here\n", count),
			}
		}, lint("camel-case-key", "--env-file", "env")},
		{"3,000 placeholders and spaces of indent", 3000, func(count int) files {
			arguments := "\narguments:\n" + strings.Repeat(" ", count) + "- name: other\n"
			return files{"a.yaml": head + "description: " + repeat("${name_#} ", count) + arguments}
		}, lint("unknown-placeholder")},
		{"300 misspelt properties in --inputs", 300, func(count int) files {
			properties := "  properties:\n" + repeat("    a_long_name_for_the_property_number_#: {}\n", count)
			return files{
				"a.yaml":      described + "inputs_schema:\n  additionalProperties: false\n" + properties,
				"inputs.yaml": repeat("a_long_name_for_the_proprety_number_#: 1\n", count),
			}
		}, render},
	} {
		results := growth(shape.name, shape.count, shape.input, shape.command)
		goal("  its output", figure{value: float64(results[0].outputBytes) / float64(results[1].outputBytes)}, "<=", 12)
	}
}
