package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/cli/catalogue"
	"github.com/cleveragents/actionlint/internal/cli/report"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/schema"
)

// listing is one use of `actionlint list`.
type listing struct {
	*app
	namespace, state, output string
	variables                bool
}

func (a *app) listCommand() *cobra.Command {
	l := listing{app: a}
	command := &cobra.Command{
		Use:   "list [PATH...]",
		Short: "List the actions at and below the paths",
		Long: "List the actions at and below the paths.\n\n" +
			"Files that do not load are named on stderr, and give exit code 1.",
		Example: "  actionlint list\n" +
			"  actionlint list ./actions --namespace local --state available --format json\n" +
			"  actionlint list --format markdown > ACTIONS.md\n  actionlint list --variables",
		RunE: func(command *cobra.Command, paths []string) error {
			if l.variables {
				return l.printVariables(command.Context(), paths)
			}
			return l.printActions(command.Context(), paths)
		},
	}
	flags := command.Flags()
	flags.StringVar(&l.namespace, "namespace", "", "only the actions in `NAMESPACE`")
	flags.BoolVar(&l.variables, "variables", false,
		"list the ${VAR}s that the actions need, and whether each has a value")
	states := append([]string{""}, format.State.Values()...)
	choiceFlag(command, flags, &l.state, "state", "only the actions in this state", states...)
	choiceFlag(command, flags, &l.output, "format", "the output's format", "text", "json", "markdown")
	return command
}

// listed is one action of the list.
type listed struct {
	Name        string  `json:"name"`
	State       string  `json:"state"`
	Description string  `json:"description"`
	File        string  `json:"file"`
	Deprecated  *string `json:"deprecated,omitempty"`

	action *schema.Action // kept only for the Markdown page
}

// summary is the description for people, which starts with any deprecation.
func (row listed) summary() string {
	if row.Deprecated == nil {
		return row.Description
	}
	return strings.TrimSuffix("(deprecated: "+*row.Deprecated, ": ") + ") " + row.Description
}

func (l listing) printActions(ctx context.Context, paths []string) error {
	rows := []listed{}
	err := l.visit(ctx, paths, func(file *project.Member) {
		if action := loadedAction(file.Result); action != nil {
			row := listed{
				Name: action.Name.String(), State: string(action.State), Description: action.Description,
				File: file.Path, Deprecated: deprecation(file.Place.Settings(), action),
			}
			if l.output == "markdown" {
				row.action = action
			}
			rows = append(rows, row)
		}
	})
	slices.SortFunc(rows, func(a, b listed) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.File, b.File))
	})
	switch {
	case err != nil:
		return err
	case l.output == "json":
		return l.printJSON(rows)
	case l.output == "markdown":
		actions := make([]*schema.Action, len(rows))
		for i, row := range rows {
			actions[i] = row.action
			actions[i].Description = row.summary()
		}
		return l.print(catalogue.Page(actions))
	}
	return l.print(listTable(rows, l.style(l.stdout)))
}

// visit calls each, never concurrently, with the files that pass the filters, and names the files that do not load.
func (l listing) visit(ctx context.Context, paths []string, each func(*project.Member)) error {
	options, err := l.prepare(paths, "")
	if err != nil {
		return err
	}
	refused := map[*project.Member]string{}
	var mutex sync.Mutex
	options.Inspect = func(file *project.Member) {
		mutex.Lock()
		defer mutex.Unlock()
		if l.isRefused(file.Result) {
			refused[file] = whyRefused(file.Result)
		}
		if file.File != nil && file.File.Top != nil && l.includes(file.File.Top) {
			each(file)
		}
	}
	outcome := l.run(ctx, options)
	for _, file := range outcome.Files {
		if reason, ok := refused[file]; ok {
			l.note(reason)
			l.exit = exitFindings
		}
	}
	l.reportFailures(outcome, options.Paths)
	return nil
}

// isRefused reports whether a file does not load. With --variables, one that only lacks their values does not count.
func (l listing) isRefused(result *lint.Result) bool {
	if result.File == nil {
		return true
	}
	isExcused := l.variables && onlyNeedsVariables(result)
	return !result.File.Loads() && !isExcused
}

func (l listing) includes(top *loader.Object) bool {
	name := ""
	state := string(schema.Available)
	if field := top.Field(format.Name); field != nil {
		name = field.Text
	}
	if field := top.Loaded(format.State); field != nil {
		state = field.Text
	}
	isInNamespace := l.namespace == "" || strings.HasPrefix(name, strings.TrimSuffix(l.namespace, "/")+"/")
	return isInNamespace && (l.state == "" || state == l.state)
}

// loadedAction returns the action with its secrets redacted, or nil if the file does not load.
func loadedAction(result *lint.Result) *schema.Action {
	if result.File == nil {
		return nil
	}
	return result.File.RedactedAction()
}

// deprecation returns the advice for the callers of an action, which may be empty, or nil if it is not deprecated.
func deprecation(settings lint.Settings, action *schema.Action) *string {
	if advice, isDeprecated := settings.Deprecated[action.Name.String()]; isDeprecated {
		return new(secret.Mask(advice))
	}
	return nil
}

// whyRefused returns one line on a file that does not load, with the first finding that is the reason.
func whyRefused(result *lint.Result) string {
	line := report.Path(result.Path) + " does not load"
	for _, d := range result.Diagnostics {
		if d.Rule.Refuses() {
			at := result.Index().Position(d.Span.Start)
			return fmt.Sprintf("%s: line %d: %s [%s]", line, at.Line, d.Message(), d.Rule.ID)
		}
	}
	if result.File != nil && firstUnset(result.File) != nil {
		return line + ", since a variable has no value; 'actionlint list --variables' shows which"
	}
	return line + ", for a finding that is ignored or turned off"
}

func listTable(rows []listed, style report.Style) string {
	const widestDescription = 60
	cells := [][]string{{"NAME", "STATE", "DESCRIPTION", "FILE"}}
	for _, row := range rows {
		description := message.Escape(strings.Join(strings.Fields(row.summary()), " "))
		if style.Width > 0 {
			description = shorten(description, widestDescription)
		}
		cells = append(cells, []string{row.Name, row.State, description, report.Path(row.File)})
	}
	return headedTable(cells, style)
}

// headedTable is a table whose first row is its heading.
func headedTable(cells [][]string, style report.Style) string {
	header, body, _ := strings.Cut(table(cells, ""), "\n")
	return style.Paint(report.Bold, header) + "\n" + body
}
