package rules

import (
	"iter"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

var unknownAction = &lint.Rule{
	ID: "unknown-action", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A call of an action that the project does not define",
		Why: "The call fails when the script runs. The rule reads the files that `callers` names. " +
			"A namespace in which the project has no action may live on a server, so it gets at most a note. " +
			"The path of a YAML file is no name anywhere, and is reported.",
		Script: true,
		Beside: "name: local/deploy",
		Bad:    "agents plan use local/depoly",
		Good:   "agents plan use local/deploy",
		Fix:    "Unsafe: corrects a typo. A name that is further off gets a manual fix.",
	},
	CheckProject: func(p *lint.ProjectPass) {
		for _, name := range namedCalls(p.Facts, p.Index) {
			namespace, _, _ := strings.Cut(name.Text, "/")
			if p.Index.HasAction(name.Text) || p.Index.MayDefine(index.Action, name.Text) {
				continue
			}
			meant := p.Index.NearMiss(index.Action, name.Text)
			isFile := endsWith(name.Text, ".yaml", ".yml")
			isOurs := p.Index.HasNamespace(strings.ToLower(namespace)) // no namespace on a server has a capital either
			if !isFile && !isOurs {
				noteOtherNamespace(p, name, meant)
				continue
			}
			problem := lint.Problem{
				Span: name.Span, Subject: name.Text,
				Cause: "The project has no action called " + message.Quote(name.Text),
				Help: "Correct the name, or add the action. An excluded file does not count. " +
					"'actionlint list' has the names",
			}
			if meant != "" {
				problem.Help = message.DidYouMean(meant)
				problem.Fixes = replaceWord(name, meant)
			} else if isFile {
				problem.Help = "Give the action's name, and not its file. 'actionlint list' has the names"
			}
			p.Open().Report(problem)
		}
	},
}

// noteOtherNamespace notes a call that may be of an action on a server, if it looks like a typo of one of ours.
func noteOtherNamespace(p *lint.ProjectPass, name calls.Name, meant string) {
	if message.IsTypo(name.Text, meant) {
		p.Open().Note(lint.Problem{
			Span:  name.Span,
			Cause: "This call was not checked, since no action of the project is in its namespace",
			Help:  message.DidYouMean(meant),
		})
	}
}

// namedCalls yields each call of a caller with the word that names its action, where that is clear.
func namedCalls(facts *index.Facts, project *index.Index) iter.Seq2[*calls.Call, calls.Name] {
	return func(yield func(*calls.Call, calls.Name) bool) {
		if facts.Script == nil {
			return
		}
		for i := range facts.Script.Calls {
			call := &facts.Script.Calls[i]
			if name, isClear := call.Action(project.HasAction); isClear && !yield(call, name) {
				return
			}
		}
	}
}

// replaceWord offers to replace a word of a call, unless it is written with escapes or several quotes.
func replaceWord(written calls.Name, meant string) []lint.Fix {
	if !written.Verbatim {
		return nil
	}
	fixes := replacement(meant, overwrite(written.Span, meant))
	if !message.IsTypo(written.Text, meant) { // starting another action is worse than failing
		return source.Manual(fixes)
	}
	return fixes
}
