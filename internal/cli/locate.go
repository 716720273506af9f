package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/cli/report"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/run"
	"github.com/cleveragents/actionlint/internal/project/view"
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
	action, outcome, err := a.find(ctx, target)
	if err != nil {
		return nil, err
	}
	a.reportFailures(outcome, []string{target})
	if a.exit != exitClean {
		return nil, nil
	}
	if action != nil {
		return action, nil
	}
	if !outcome.Files[0].IsLintedAction() {
		return nil, fmt.Errorf("%s is one of the config's callers, and not an action", target)
	}
	a.exit = exitFindings
	result := outcome.Files[0].Result
	line := report.Path(result.Path) + " does not load"
	findingsSayWhy := slices.ContainsFunc(result.Diagnostics, func(d lint.Diagnostic) bool { return d.Rule.Refuses() })
	if !findingsSayWhy {
		line = whyRefused(result)
	}
	defer a.note(line + ".")
	return nil, a.printFindings(result, output)
}

// find is load without the messages. The action is nil if its file does not load.
func (a *app) find(ctx context.Context, target string) (action *loaded, _ *run.Outcome, _ error) {
	path, err := a.pathOf(ctx, target)
	if err != nil {
		return nil, nil, err
	}
	options, err := a.prepare([]string{path}, "")
	if err != nil {
		return nil, nil, err
	}
	options.Inspect = func(file *project.Member) {
		if redacted := loadedAction(file.Result); redacted != nil {
			action = &loaded{redacted, file.Path, file.File, file.Place.Settings()}
		}
	}
	outcome := a.run(ctx, options)
	return action, outcome, nil
}

func (a *app) printFindings(result *lint.Result, output string) error {
	format, _ := report.Lookup(output)
	findings := run.Report{Results: []*lint.Result{result}}
	return format.Write(a.stdout, &report.Run{Report: findings, Style: a.style(a.stdout)})
}

// pathOf takes target for a file if there is one, and otherwise for the name of an action. It looks for that
// below the working folder, then in the project, and then in the whole repository.
func (a *app) pathOf(ctx context.Context, target string) (string, error) {
	isFolder := view.IsFolder(disk.View, target)
	isFile := !isFolder && (view.Exists(disk.View, target) || discover.IsYAML(target))
	if isFile || target == stdinArgument {
		return target, nil
	}
	var files map[string][]string
	var nameless int
	var err error
	for _, folder := range slices.Compact(append([]string{"."}, a.projectFolders()...)) {
		files, nameless, err = a.filesByName(ctx, folder)
		if err != nil || files[target] != nil {
			break
		}
	}
	switch paths := files[target]; {
	case err != nil:
		return "", err
	case len(paths) == 1:
		return paths[0], nil
	case len(paths) > 1:
		name := message.Quote(target)
		return "", fmt.Errorf("%s is defined in %s. Give one of the files instead", name, message.And(paths))
	case isFolder:
		return "", fmt.Errorf("%s is a folder. Give a file, or an action's name; 'actionlint list' has them", target)
	}
	return "", unknownName(target, slices.Sorted(maps.Keys(files)), nameless)
}

// projectFolders returns the folder of the working folder's config, and then the root of its repository,
// as far as it has them.
func (a *app) projectFolders() (folders []string) {
	finder := discover.NewFinder(disk.View, discover.Options{})
	if nearest := finder.ConfigAt("."); nearest != nil {
		folders = append(folders, finder.Short(filepath.Dir(nearest.Path)))
	}
	if root := finder.Repository("."); root != "" {
		folders = append(folders, finder.Short(root))
	}
	return folders
}

// filesByName returns the paths of the actions below a folder, and how many have no name that can be read.
func (a *app) filesByName(ctx context.Context, folder string) (files map[string][]string, nameless int, err error) {
	options, err := a.prepare([]string{folder}, "")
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

func unknownName(target string, names []string, nameless int) error {
	help := "'actionlint list' has the names"
	if similar := similarNames(target, names); similar != nil {
		help = "Did you mean " + message.Or(similar) + "?"
	}
	if nameless > 0 {
		files := message.Count(nameless, "such file")
		help = message.Sentences(help, "It may be in a file whose name cannot be read: 'actionlint list' shows "+files)
	}
	return errors.New(message.Sentences("no file or action is called "+message.Quote(target), help))
}

// similarNames returns a few quoted names that are like target, in whole or after the slash.
func similarNames(target string, names []string) (similar []string) {
	const most = 3
	closest, hasClosest := message.Closest(target, names)
	if hasClosest {
		similar = append(similar, message.Quote(closest))
	}
	short := path.Base(target)
	for _, name := range names {
		_, isNear := message.Closest(short, []string{path.Base(name)})
		isSimilar := isNear || strings.Contains(path.Base(name), short)
		if isSimilar && name != closest && len(similar) < most {
			similar = append(similar, message.Quote(name))
		}
	}
	return similar
}
