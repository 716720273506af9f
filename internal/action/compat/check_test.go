package compat

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/action/loader"
)

// load takes the environment as names and values in turn.
func load(text string, environment ...string) *loader.File {
	options := loader.Options{Env: map[string]string{}}
	for variable := range slices.Chunk(environment, 2) {
		options.Env[variable[0]] = variable[1]
	}
	return loader.Load(text, options)
}

// action completes the keys that a test leaves out.
func action(text string) string {
	for _, line := range []string{
		"definition_of_done: Done", "execution_actor: local/e", "strategy_actor: local/s", "description: A", "name: local/a",
	} {
		if key, _, _ := strings.Cut(line, " "); !strings.Contains("\n"+text, "\n"+key) {
			text = line + "\n" + text
		}
	}
	return text
}

func concernsOf(edits []Edit) []Concern {
	return slices.Concat(each(edits, func(edit Edit) []Concern { return edit.Concerns })...)
}

// A row wants each concern as "the text at its path => a part of its cause". The text may be left out.
type row struct {
	before, after string
	want          []string
}

func is(want ...string) []string { return want }

// check compares actions, whose keys are a row's texts in a format. It looks at the concerns of one risk.
func check(t *testing.T, risk Risk, format string, rows []row) {
	t.Helper()
	for _, r := range rows {
		after := load(action(fmt.Sprintf(format, r.after)))
		concerns := concernsOf(Actions(load(action(fmt.Sprintf(format, r.before))), after))
		r.check(t, after, slices.DeleteFunc(concerns, func(c Concern) bool { return c.Risk != risk }))
	}
}

// checkDocuments compares profiles or actors, and wants no concern of another risk.
func checkDocuments(t *testing.T, compare func(before, after *loader.File) []Edit, risk Risk, rows []row) {
	t.Helper()
	for _, r := range rows {
		after := load("name: a/b\n" + r.after)
		concerns := concernsOf(compare(load("name: a/b\n"+r.before), after))
		r.check(t, after, concerns)
		if slices.ContainsFunc(concerns, func(c Concern) bool { return c.Risk != risk }) {
			t.Errorf("%s -> %s: got %+v, want only the risk %d", r.before, r.after, concerns, risk)
		}
	}
}

func (r row) check(t *testing.T, after *loader.File, concerns []Concern) {
	t.Helper()
	got := each(concerns, func(c Concern) string {
		if c.Path == nil {
			return " => " + c.Cause
		}
		return after.SpanAt(c.Path).In(after.YAML.Source) + " => " + c.Cause
	})
	matches := func(got, want string) bool {
		at, cause, hasPlace := strings.Cut(want, " => ")
		if !hasPlace {
			return strings.Contains(got, want)
		}
		return strings.HasPrefix(got, at+" => ") && strings.Contains(got, cause)
	}
	if !slices.EqualFunc(got, r.want, matches) {
		t.Errorf("%s -> %s:\n got %q\nwant %q", r.before, r.after, got, r.want)
	}
}

func summaryOf(edit Edit) string {
	return fmt.Sprintf("%s: %v -> %v", edit.Key, edit.Before, edit.After)
}
