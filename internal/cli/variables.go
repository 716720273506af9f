package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/cli/report"
	"github.com/cleveragents/actionlint/internal/project"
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
	err := l.visit(ctx, paths, func(file *project.Member) {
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
		set := "no"
		if use.set {
			set = "yes"
		}
		cells = append(cells, []string{use.name, set, report.Path(use.file)})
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
		last.Set = last.Set && use.set
		last.Files = append(last.Files, use.file)
	}
	return variables
}

// variablesOf returns the variables that a file uses, and whether each is set.
func variablesOf(file *loader.File) map[string]bool {
	variables := map[string]bool{}
	for _, reference := range file.Variables() {
		_, variables[reference.Name] = file.Env(reference.Name)
	}
	return variables
}

// firstUnset returns the first value that loads only if a variable is set, or nil.
func firstUnset(file *loader.File) *loader.Value {
	for _, v := range file.Values {
		if v.Verdict == loader.NeedsEnv {
			return v
		}
	}
	return nil
}

// onlyNeedsVariables reports whether unset variables are the only reasons given why a file does not load.
func onlyNeedsVariables(result *lint.Result) bool {
	isError := func(d lint.Diagnostic) bool { return d.Rule.Severity == lint.Error }
	return firstUnset(result.File) != nil && !slices.ContainsFunc(result.Diagnostics, isError)
}
