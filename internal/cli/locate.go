package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/cli/report"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/schema"
)

// loaded is the action that `show` or `render` is about.
type loaded struct {
	*schema.Action
	path     string
	file     *loader.File
	settings lint.Settings
}

// load finds the action that a FILE|NAME argument means. If it returns neither an
// action nor an error, it has said why, and set the exit code.
func (a *app) load(ctx context.Context, target, output string) (*loaded, error) {
	path, err := a.pathOf(ctx, target)
	if err != nil {
		return nil, err
	}
	options, err := a.prepare([]string{path}, "")
	if err != nil {
		return nil, err
	}
	var found loaded
	options.Inspect = func(file *project.Member) {
		found = loaded{loadedAction(file.Result), file.Path, file.File, file.Place.Settings()}
	}
	outcome := a.run(ctx, options)
	a.reportFailures(outcome, options.Paths)
	if a.exit != exitClean {
		return nil, nil
	}
	if found.Action != nil {
		return &found, nil
	}
	a.exit = exitFindings
	result := outcome.Files[0].Result
	defer a.note(report.Path(result.Path) + " does not load.")
	return nil, a.printFindings(result, output)
}

func (a *app) printFindings(result *lint.Result, output string) error {
	format, _ := report.Lookup(output)
	return format.Write(a.stdout, &report.Run{Results: []*lint.Result{result}, Style: a.style(a.stdout)})
}

// pathOf takes target for a file if there is one, and otherwise for the name of an action below the working folder.
func (a *app) pathOf(ctx context.Context, target string) (string, error) {
	info, statErr := disk.View.Stat(target)
	if target == stdinArgument || statErr == nil && !info.IsDir() || statErr != nil && discover.IsYAML(target) {
		return target, nil
	}
	files, nameless, err := a.filesByName(ctx)
	switch paths := files[target]; {
	case err != nil:
		return "", err
	case len(paths) == 1:
		return paths[0], nil
	case len(paths) > 1:
		return "", fmt.Errorf("%s is defined in %s. Give one of the files instead", message.Quote(target), message.And(paths))
	case statErr == nil:
		return "", fmt.Errorf("%s is a folder. Give a file, or an action's name; 'actionlint list' has them", target)
	}
	help := "'actionlint list' has the names"
	if similar := similarNames(target, slices.Sorted(maps.Keys(files))); similar != nil {
		help = "Did you mean " + message.Or(similar) + "?"
	}
	if nameless > 0 {
		help = message.Sentences(help, "It may be in a file whose name cannot be read: 'actionlint list' shows "+message.Count(nameless, "such file"))
	}
	return "", errors.New(message.Sentences("no file or action below this folder is called "+message.Quote(target), help))
}

func (a *app) filesByName(ctx context.Context) (files map[string][]string, nameless int, err error) {
	options, err := a.prepare(nil, "")
	if err != nil {
		return nil, 0, err
	}
	files = map[string][]string{}
	options.Inspect = func(*project.Member) {} // the facts have all that is needed
	for _, file := range a.run(ctx, options).Files {
		if file.Facts.Name == "" {
			nameless++
		} else {
			files[file.Facts.Name] = append(files[file.Facts.Name], file.Path)
		}
	}
	return files, nameless, nil
}

// similarNames returns a few quoted names that are like target, in whole or after the slash.
func similarNames(target string, names []string) (similar []string) {
	const most = 3
	if meant, ok := message.Closest(target, names); ok {
		similar = append(similar, message.Quote(meant))
	}
	short := path.Base(target)
	for _, name := range names {
		_, isNear := message.Closest(short, []string{path.Base(name)})
		if quoted := message.Quote(name); (isNear || strings.Contains(path.Base(name), short)) && len(similar) < most && !slices.Contains(similar, quoted) {
			similar = append(similar, quoted)
		}
	}
	return similar
}
