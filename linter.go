// Package actionlint lints and loads CleverAgents action files.
//
// A [Linter] gives the same findings as the actionlint command and its language server,
// and can run rules of your own beside the built-in ones. [Load] and [LoadFile] return
// an action as the typed model of package [schema].
//
// The process's environment is never read: values for ${VAR} come from [Options.Env] and the config.
package actionlint

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/run"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/rules"
)

// Options configure a [Linter]. The zero value is the command's default.
type Options struct {
	// Env gives ${VAR} its values. It takes precedence over the config's env.
	Env map[string]string
	// ConfigFile is used instead of the nearest .actionlint.yaml above each file.
	ConfigFile string
	// Rules run beside the built-in rules. Configs and ignore comments can name them.
	Rules []Rule
	// Select limits the findings to those of some rules or policies, and Ignore leaves some out.
	Select, Ignore []string
	// RequireEnv makes each ${VAR} that has no value an unset-variable.
	RequireEnv bool
	// Baseline is a file from --write-baseline, used instead of the configs' own. Its findings are left out.
	Baseline string

	// Against is a git ref. The files are compared with its merge base with HEAD, for the change
	// rules, such as breaking-change and loosened-safety. It needs the git program.
	Against string
	// Accept names the actions, actors, profiles or files whose changes are intended. Their findings become [Info].
	// It has no effect without Against.
	Accept []string
	// Callers are files and folders whose calls of `agents plan use` are checked, beside the config's callers.
	Callers []string

	// Tracked keeps to the files in git's index, and ForceExclude skips a named file that a walk
	// would skip. With either, it is no error to find no action.
	Tracked, ForceExclude bool
	// Note, if set, gets each remark that is no finding and no error, such as that a script does not parse.
	Note func(string)
}

// Linter lints action files. Make one with [New].
// It is safe for concurrent use, and reads the configs anew in each call.
type Linter struct {
	engine  *lint.Linter
	options *Options // a pointer, so that a Linter stays comparable
}

// New returns a Linter. It fails if one of the options' rules is incomplete, or takes the ID of another.
func New(options Options) (*Linter, error) {
	all := slices.DeleteFunc(rules.All(), func(builtIn *lint.Rule) bool {
		isTaken := slices.ContainsFunc(options.Rules, func(own Rule) bool { return own.ID == builtIn.ID })
		return isTaken && !slices.Contains(strings.Fields(reservedIDs), builtIn.ID)
	})
	for _, rule := range options.Rules {
		own, err := rule.compile(all)
		if err != nil {
			return nil, err
		}
		all = append(all, own)
	}
	engine := lint.New(all, maps.Clone(options.Env))
	engine.RequireEnv = options.RequireEnv
	engine.SkipsConfigs = options.Tracked || options.ConfigFile != ""
	for _, list := range []*[]string{&options.Select, &options.Ignore, &options.Accept, &options.Callers} {
		*list = slices.Clone(*list)
	}
	return &Linter{engine, &options}, nil
}

// Lint lints data as if it were the file at path, which need not exist. The path
// names the findings and picks the config; with "" only [Options.ConfigFile] applies.
//
// The error reports a broken config or a rule that panicked. The findings are valid even then.
func (l *Linter) Lint(path string, data []byte) ([]Diagnostic, error) {
	return l.run(context.Background(), run.Options{Buffer: &run.Buffer{Path: path, Text: string(data)}})
}

// LintPaths lints the named files, and the actions below the named folders, on every core.
// Name "." for the working folder. The findings are in file and position order.
//
// The error joins everything that kept the run from completing, such as an unreadable path,
// or no action being found. The findings of the other files are returned with it.
//
// When ctx ends, LintPaths returns at once, so a [Rule] may still be running.
func (l *Linter) LintPaths(ctx context.Context, paths ...string) ([]Diagnostic, error) {
	return l.run(ctx, run.Options{Paths: paths})
}

func (l *Linter) run(ctx context.Context, options run.Options) ([]Diagnostic, error) {
	given := l.options
	finder := discover.NewFinder(disk.View, discover.Options{
		RuleIDs:      l.engine.RuleIDs(),
		Tracked:      given.Tracked,
		ForceExclude: given.ForceExclude,
		Callers:      given.Callers,
	})
	if given.ConfigFile != "" {
		text, err := view.Read(disk.View, given.ConfigFile)
		if err != nil {
			return nil, err
		}
		finder.UseConfig(given.ConfigFile, text)
	}
	options.Linter = l.engine
	options.Finder = finder
	options.Select = given.Select
	options.Ignore = given.Ignore
	options.Against = given.Against
	options.Accept = given.Accept
	if given.Baseline != "" {
		options.Baseline = disk.View.Real(given.Baseline)
	}
	outcome := run.Run(ctx, options)
	for _, note := range outcome.Notes {
		if given.Note != nil {
			given.Note(message.Printable(note.Error()))
		}
	}
	failures := []error{ctx.Err(), outcome.Err}
	for _, failure := range outcome.Failures {
		failures = append(failures, errors.New(message.Printable(failure.Error())))
	}
	var found []Diagnostic
	for _, file := range outcome.Files {
		found = append(found, diagnosticsOf(file.Result)...)
	}
	return found, errors.Join(failures...)
}
