package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/cli/report"
	"github.com/cleveragents/actionlint/internal/project/run"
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

// variablesOf returns the variables that a file uses, and whether each is set. As for the rule
// unset-variable, a ${NAME} that is not set counts if its value needs it to load, or else if it is
// in capitals, is not an argument and is not escaped as $${NAME}.
func variablesOf(file *loader.File) map[string]bool {
	variables, arguments := map[string]bool{}, map[string]bool{}
	for _, v := range file.Values {
		if v.Key == format.ArgumentName {
			arguments[strings.ToUpper(v.Text)] = true
		}
		if v.Verdict == loader.NeedsEnv {
			for reference := range file.Unset(v) {
				variables[reference.Name] = false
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
		for reference := range loader.References(node.Text) {
			name, before := reference.Name, node.Text[:reference.Span.Start]
			isEscaped := (len(before)-len(strings.TrimRight(before, "$")))%2 == 1
			isCapitals := name == strings.ToUpper(name) && name != strings.ToLower(name)
			if _, set := file.Env(name); set || isCapitals && !arguments[name] && !isEscaped {
				variables[name] = set
			}
		}
		for _, item := range node.Items {
			walk(item)
		}
		for _, pair := range node.Entries() {
			walk(pair.Value)
		}
	}
	for _, field := range file.Top.Fields {
		walk(field.Node)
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
