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
	"github.com/cleveragents/actionlint/internal/cli/report"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/run"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/schema"
)

// listed is one row of `actionlint list`.
type listed struct {
	Name        string `json:"name"`
	State       string `json:"state"`
	Description string `json:"description"`
	File        string `json:"file"`
}

func (a *app) listCommand() *cobra.Command {
	var namespace, state, output string
	command := &cobra.Command{
		Use:     "list [PATH...]",
		Short:   "List the actions at and below the paths",
		Long:    "List the actions at and below the paths.\n\nFiles that do not load are named on stderr, and give exit code 1.",
		Example: "  actionlint list\n  actionlint list ./actions --namespace local --state available --format json",
		RunE: func(command *cobra.Command, paths []string) error {
			rows, err := a.catalogue(command.Context(), paths)
			if err != nil {
				return err
			}
			rows = slices.DeleteFunc(rows, func(row listed) bool {
				return namespace != "" && !strings.HasPrefix(row.Name, namespace+"/") || state != "" && row.State != state
			})
			if output == "json" {
				return a.printJSON(rows)
			}
			return a.print(listTable(rows, a.style(a.stdout)))
		},
	}
	command.Flags().StringVar(&namespace, "namespace", "", "only the actions in `NAMESPACE`")
	choiceFlag(command, command.Flags(), &state, "state", "only the actions in this state", append([]string{""}, format.State.Values()...)...)
	choiceFlag(command, command.Flags(), &output, "format", "the output's format", "text", "json")
	return command
}

// catalogue returns the actions that load, by name, and names the files that do not.
func (a *app) catalogue(ctx context.Context, paths []string) ([]listed, error) {
	options, err := a.prepare(paths, "")
	if err != nil {
		return nil, err
	}
	rows := []listed{}
	refused := map[*run.File]string{}
	var mutex sync.Mutex
	options.Inspect = func(file *run.File) {
		action := loadedAction(file.Result)
		mutex.Lock()
		defer mutex.Unlock()
		if action == nil {
			refused[file] = whyRefused(file.Result)
		} else {
			rows = append(rows, listed{action.Name.String(), string(action.State), file.File.Mask(action.Description), file.Path})
		}
	}
	outcome := a.run(ctx, options)
	for _, file := range outcome.Files {
		if reason, ok := refused[file]; ok {
			a.note(reason)
			a.exit = exitFindings
		}
	}
	a.reportFailures(outcome, options.Paths)
	slices.SortFunc(rows, func(a, b listed) int { return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.File, b.File)) })
	return rows, nil
}

func loadedAction(result *lint.Result) *schema.Action {
	if result.File == nil {
		return nil
	}
	return result.File.Action()
}

// whyRefused returns one line on a file that does not load, with the first finding that is the reason.
func whyRefused(result *lint.Result) string {
	line := report.Path(result.Path) + " does not load"
	for _, d := range result.Diagnostics {
		if d.Rule.Refuses() {
			return fmt.Sprintf("%s: line %d: %s [%s]", line, result.Index().Position(d.Span.Start).Line, d.Message(), d.Rule.ID)
		}
	}
	return line + ", for a finding that is ignored or turned off"
}

func listTable(rows []listed, style report.Style) string {
	const widestDescription = 60
	cells := [][]string{{"NAME", "STATE", "DESCRIPTION", "FILE"}}
	for _, row := range rows {
		description := message.Escape(strings.Join(strings.Fields(row.Description), " "))
		if style.Width > 0 {
			description = shorten(description, widestDescription)
		}
		cells = append(cells, []string{row.Name, row.State, description, report.Path(row.File)})
	}
	header, body, _ := strings.Cut(table(cells, ""), "\n")
	return style.Paint(report.Bold, header) + "\n" + body
}
