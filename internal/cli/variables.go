package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/cli/report"
	"github.com/cleveragents/actionlint/internal/project/run"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

// variableUse is a variable in one file, whose config decides whether it is set.
type variableUse struct {
	name, file string
	set        bool
}

func (l listing) printVariables(ctx context.Context, paths []string) error {
	if l.output == "markdown" {
		return usage("--variables takes --format text or json")
	}
	var uses []variableUse
	err := l.visit(ctx, paths, func(file *run.File) {
		for name, set := range variablesOf(file.File) {
			uses = append(uses, variableUse{strings.Clone(name), file.Path, set})
		}
	})
	if err != nil {
		return err
	}
	slices.SortFunc(uses, func(a, b variableUse) int {
		return cmp.Or(strings.Compare(a.name, b.name), strings.Compare(a.file, b.file))
	})
	if l.output == "json" {
		return l.printJSON(groupByVariable(uses))
	}
	cells := [][]string{{"VARIABLE", "SET", "FILE"}}
	for _, use := range uses {
		cells = append(cells, []string{use.name, map[bool]string{true: "yes", false: "no"}[use.set], report.Path(use.file)})
	}
	return l.print(headedTable(cells, l.style(l.stdout)))
}

type listedVariable struct {
	Name  string   `json:"name"`
	Set   bool     `json:"set"`
	Files []string `json:"files"`
}

func groupByVariable(sorted []variableUse) []listedVariable {
	variables := []listedVariable{}
	for i, use := range sorted {
		if i == 0 || use.name != sorted[i-1].name {
			variables = append(variables, listedVariable{Name: use.name, Set: true})
		}
		last := &variables[len(variables)-1]
		last.Set, last.Files = last.Set && use.set, append(last.Files, use.file)
	}
	return variables
}

// variablesOf returns the variables that a file uses, and whether each is set. The loader substitutes
// every ${NAME} that is set. One that is not set is no variable if it is an argument, or is escaped as $${NAME}.
func variablesOf(file *loader.File) map[string]bool {
	variables := map[string]bool{}
	add := func(text string, isTemplate bool) {
		placeholders := map[int]bool{}
		for _, placeholder := range python.Placeholders(text) {
			placeholders[placeholder.Start] = true
		}
		for reference := range loader.References(text) {
			if _, set := file.Env(reference.Name); set || file.Argument(reference.Name) == nil && (!isTemplate || placeholders[reference.Span.Start]) {
				variables[reference.Name] = set
			}
		}
	}
	seen := map[*yamltree.Node]bool{} // aliases can repeat a node very many times
	var walk func(*yamltree.Node)
	walk = func(node *yamltree.Node) {
		if seen[node.Target()] {
			return
		}
		seen[node.Target()] = true
		add(node.Text, false)
		for _, item := range node.Items {
			walk(item)
		}
		for _, pair := range node.Entries() {
			walk(pair.Value)
		}
	}
	for _, field := range file.Top.Fields {
		if field.Key.Templated {
			add(field.Node.Text, true)
		} else {
			walk(field.Node)
		}
	}
	return variables
}

// onlyNeedsVariables reports whether unset variables are the only reasons given why a file does not load.
func onlyNeedsVariables(result *lint.Result) bool {
	needsOne := func(v *loader.Value) bool { return v.Verdict == loader.NeedsEnv }
	isError := func(d lint.Diagnostic) bool { return d.Rule.Refuses() && d.Rule.Traits&lint.RefusedUnlessSet == 0 }
	return slices.ContainsFunc(result.File.Values, needsOne) && !slices.ContainsFunc(result.Diagnostics, isError)
}
