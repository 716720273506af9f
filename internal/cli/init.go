package cli

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/kind"
	"github.com/cleveragents/actionlint/internal/cli/report"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/run"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
)

const firstConfig = `# Settings for actionlint. Every key is optional, and globs start from this folder.

# The files whose calls of 'agents plan use' are checked against your actions.
%s

# Set a rule to error, warning, info or off. 'actionlint explain' lists the rules.
# rules:
#   camel-case-key: error

# The files to skip.
# exclude: ["actions/drafts/**"]
`

// The example avoids the namespace local. Once a project defines one action there, a call of any other
// gets unknown-action, even if it lives in a store.
const firstAction = `name: example/update-docs
description: Bring the docs in ${folder} up to date
strategy_actor: local/planner # name two of your own actors
execution_actor: local/coder
definition_of_done: Every page in ${folder} describes the code as it is today.
arguments:
  - name: folder
    type: string
    description: The folder that holds the docs
    default: docs
invariants:
  - Only documentation changes
`

const nextSteps = `
To lint each commit, add this to .pre-commit-config.yaml:

  repos:
    - repo: URL
      rev: REV
      hooks:
        - id: actionlint
          args: [.]

To review each pull request, add these steps to a GitHub workflow:

  - uses: actions/checkout@v5
  - uses: OWNER/actionlint@REV

OWNER/actionlint is your copy of its repository, URL its git URL, and REV a commit or a tag in it.
Run 'actionlint' to lint now.
`

// initialise writes a config and a first action, where the repository lacks them.
func (a *app) initialise(ctx context.Context) error {
	options, err := a.prepare(nil, "")
	if err != nil {
		return err
	}
	finder := options.Finder
	root := cmp.Or(finder.Repository("."), disk.View.Real("."))
	options.Paths = []string{finder.Short(root)}
	finder.Callers = callerFolders(finder, root)
	var hidden []string
	options.Approve = func(places []*discover.Place) ([]*discover.Place, error) {
		hidden = hiddenActions(finder, root, places)
		return places, nil
	}
	outcome := a.run(ctx, options)
	outcome.Notes = nil // they are about every file here, and the config will name only a few
	outcome.Failures = slices.DeleteFunc(outcome.Failures, func(n source.Note) bool { return n == run.NoActions })
	a.reportFailures(outcome, options.Paths)
	if a.exit != exitClean {
		return nil
	}

	var callers []string
	actions := len(hidden)
	for _, file := range outcome.Files {
		if file.Is(index.Action) {
			actions++
		} else if file.Is(index.Caller) && file.Facts.Script.Count() > 0 {
			callers = append(callers, callerGlob(root, file.Place.Located))
		}
	}
	a.note("Found " + message.Count(actions, "action") + ", and calls in " + message.Count(len(callers), "file") + ".")
	if hidden != nil {
		a.note("Those in hidden folders are linted only if the config's 'include' names them.")
	}
	if existing := finder.ConfigAt(root); existing != nil {
		a.note("Left " + report.Path(finder.Short(existing.Path)) + " as it is.")
	} else if misnamed := filepath.Join(root, config.MisnamedFile); view.Exists(disk.View, misnamed) {
		a.note(report.Path(finder.Short(misnamed)) + " is not read. Rename it to " + config.FileName + ".")
	} else if err := a.add(finder.Short(filepath.Join(root, config.FileName)), configFor(callers, hidden)); err != nil {
		return err
	}
	if actions == 0 {
		if err := a.add(finder.Short(filepath.Join(root, "actions", "update-docs.yaml")), firstAction); err != nil {
			return err
		}
	}
	return a.print(nextSteps)
}

// add writes a new file, and says so.
func (a *app) add(path, text string) error {
	if err := disk.Add(path, text); err != nil {
		return fileError(path, err)
	}
	a.note("Wrote " + report.Path(path) + ".")
	return nil
}

// callerFolders returns the root, and the hidden folders in it that belong to the project, which a walk would skip.
func callerFolders(finder *discover.Finder, root string) []string {
	folders := []string{root}
	entries, _ := disk.View.List(root) // the run reports a folder that cannot be read
	for _, entry := range entries {
		path := filepath.Join(root, entry.Name())
		isHidden := entry.IsDir() && strings.HasPrefix(entry.Name(), ".")
		if isHidden && (entry.Name() == ".github" || finder.IsTracked(path)) {
			folders = append(folders, path)
		}
	}
	return folders
}

// callerGlob returns a glob for a caller and the files like it, such as scripts/**/*.sh for scripts/ci/deploy.sh.
func callerGlob(root, path string) string {
	top, _, isInFolder := strings.Cut(view.Relative(root, path), "/")
	if !isInFolder {
		return config.Escape(top)
	}
	name := config.Escape(filepath.Base(path))
	if extension := filepath.Ext(path); extension != "" {
		name = "*" + config.Escape(extension)
	}
	return config.Escape(top) + "/**/" + name
}

// hiddenActions returns a glob for each tracked action in a hidden folder, which the run reads only for its calls.
// In a folder named actions that has no other YAML, the glob takes in the actions to come too.
func hiddenActions(finder *discover.Finder, root string, places []*discover.Place) (globs []string) {
	var actions []string
	hasOthers := map[string]bool{}
	for _, place := range places {
		if place.Skipped != "" || !discover.IsYAML(place.Path) {
			continue
		}
		text, _ := view.Read(disk.View, place.Real) // the run reports a file that cannot be read
		isHiddenAction := kind.HasActorKey(text) && place.WhyNoAction(text) != ""
		if isHiddenAction && finder.IsTracked(place.Real) {
			actions = append(actions, place.Located)
		} else {
			hasOthers[filepath.Dir(place.Located)] = true
		}
	}
	for _, path := range actions {
		folder := filepath.Dir(path)
		glob := config.Escape(view.Relative(root, path))
		if filepath.Base(folder) == "actions" && !hasOthers[folder] {
			glob = config.Escape(view.Relative(root, folder)) + "/*" + filepath.Ext(path)
		}
		globs = append(globs, glob)
	}
	return globs
}

func configFor(callers, hidden []string) string {
	callersKey := `# callers: ["scripts/**", "Makefile"]`
	if callers != nil {
		callersKey = listOf("callers", callers)
	}
	text := fmt.Sprintf(firstConfig, callersKey)
	if hidden != nil {
		text += "\n# The actions in hidden folders, which a walk would skip.\n" + listOf("include", hidden) + "\n"
	}
	return text
}

func listOf(key string, globs []string) string {
	lines := []string{key + ":"}
	for _, glob := range order.Unique(globs) {
		lines = append(lines, fmt.Sprintf("  - %q", glob))
	}
	return strings.Join(lines, "\n")
}
