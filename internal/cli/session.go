package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/cli/report"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/run"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

const stdinArgument = "-"

// prepare builds the options of a run over paths from the shared flags.
func (a *app) prepare(paths []string, stdinPath string) (run.Options, error) {
	env, err := a.environment()
	if err != nil {
		return run.Options{}, err
	}
	if view.Host == view.Windows {
		if paths, err = expandWildcards(disk.View, paths); err != nil {
			return run.Options{}, err
		}
	}
	linter := lint.New(a.rules, env)
	finder, err := a.finder(linter)
	if err != nil {
		return run.Options{}, err
	}
	linter.SkipsConfigs = a.lintFlags.tracked || a.configFile != ""
	options := run.Options{Linter: linter, Finder: finder, Paths: paths, Progress: &run.Progress{}}
	if len(paths) == 0 {
		options.Paths = []string{"."}
	} else if slices.Contains(paths, stdinArgument) {
		text, err := view.ReadAll(a.stdin)
		if err != nil {
			return options, fileError(discover.Stdin, err)
		}
		options.Buffer = &run.Buffer{Path: cmp.Or(stdinPath, discover.Stdin), Text: text}
		options.Paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == stdinArgument })
	}
	return options, nil
}

func (a *app) finder(linter *lint.Linter) (*discover.Finder, error) {
	finder := discover.NewFinder(disk.View, discover.Options{
		RuleIDs:      linter.RuleIDs(),
		Tracked:      a.lintFlags.tracked,
		ForceExclude: a.lintFlags.forceExclude,
		Callers:      a.lintFlags.callers,
	})
	if a.configFile != "" {
		text, err := a.readOnce(a.configFile)
		if err != nil {
			return nil, err
		}
		finder.UseConfig(a.configFile, text)
	}
	return finder, nil
}

// knownRules returns the built-in rules, and the policies of the configs for the working folder and below.
func (a *app) knownRules() ([]*lint.Rule, error) {
	linter := lint.New(a.rules, nil)
	finder, err := a.finder(linter)
	if err != nil {
		return a.rules, err
	}
	if a.projectFolders() != nil { // elsewhere the folder may be a whole disk
		finder.Walk(discover.Request{Paths: []string{"."}, OnlyActions: true})
	}
	return run.RulesWith(linter, finder.Configs()...), nil
}

// readOnce reads a file that a flag names. It may be a pipe, and finding an action by its name takes several runs.
func (a *app) readOnce(path string) (string, error) {
	if text, isRead := a.flagFiles[path]; isRead {
		return text, nil
	}
	text, err := view.Read(disk.View, path)
	if err != nil {
		return "", fileError(path, err)
	}
	a.flagFiles[path] = text
	return text, nil
}

func fileError(path string, err error) error { return fmt.Errorf("%s: %w", path, view.Cause(err)) }

// environment merges --env-file and then --env.
func (a *app) environment() (map[string]string, error) {
	env := map[string]string{}
	for _, path := range a.envFiles {
		text, err := a.readOnce(path)
		if err != nil {
			return nil, err
		}
		values, problems := config.ParseEnvFile(text)
		if len(problems) > 0 {
			file := source.NamedText{Path: path, Text: text}
			return nil, file.Note(problems[0].Span, message.Sentences(problems[0].Cause, problems[0].Help))
		}
		maps.Copy(env, values)
	}
	for _, setting := range a.env {
		// The setting is not repeated in the message, since it may be a secret.
		name, value, found := strings.Cut(setting, "=")
		if !found || !loader.IsVariableName(name) {
			return nil, usage("--env takes NAME=VALUE, where NAME has letters, digits and underscores")
		}
		env[name] = strings.ToValidUTF8(value, "\uFFFD")
	}
	return env, nil
}

// run lints, and shows its progress on a terminal.
func (a *app) run(ctx context.Context, options run.Options) *run.Outcome {
	if obeysEscapes(a.stderr) {
		defer showProgress(a.stderr, options.Progress, time.Second)()
	}
	return run.Run(ctx, options)
}

// reportFailures writes a line for each note and failure of a run, and sets the exit code.
func (a *app) reportFailures(outcome *run.Outcome, paths []string) {
	for _, note := range outcome.Notes {
		a.note("note: " + message.Printable(note.Error()))
	}
	for _, failure := range outcome.Failures {
		if failure == run.NoActions {
			failure.Text += " in " + message.And(paths) + ": a walk takes the YAML files that have " +
				"strategy_actor or execution_actor, or are below a folder named actions, " +
				"unless a config excludes them, git ignores them or their folder is hidden. " +
				"Name a file to lint it anyway"
		}
		failure.Path = report.Path(failure.Path)
		a.fail(failure.Error())
	}
}
