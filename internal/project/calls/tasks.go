package calls

import (
	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

var (
	// goTemplate matches {{…}}, with the white space that {{- and -}} remove.
	goTemplate = lazy.Pattern(`(?s)(\s*\{\{-|\{\{).*?(-\}\}\s*|\}\}|$)`)
	elseBranch = lazy.Pattern(`(?s)\{\{-?\s*else\b.*?\{\{-?\s*end\s*-?\}\}`)
	// scriptWithArguments matches a script's name in "npm run deploy -- …", which adds words to the script's end.
	scriptWithArguments = lazy.Pattern(`\b(?:npm|yarn|pnpm|run(?:-script)?)(?: run| --?\w+)* ([\w:.-]+) --`)
	// windowsVariable matches %NAME%, since npm runs a script with cmd.exe on Windows.
	windowsVariable = lazy.Pattern(`%\w+%`)
)

// taskKeys hold shell in a Taskfile.
var taskKeys = []string{"cmds", "cmd", "defer", "sh", "status", "preconditions"}

// isTaskfile goes by the content, since a Taskfile may include others of any name.
func isTaskfile(root *yamltree.Node) bool {
	tasks := entry(root, "tasks")
	return tasks != nil && tasks.Kind == yamltree.Mapping && entry(root, "version") != nil
}

// withoutElse masks each else branch that has no call of its own, so that one call does not get the words of both.
func withoutElse(script excerpt) excerpt {
	return script.masked(elseBranch(), func(branch string) string {
		if mentionsCall(branch) {
			return ""
		}
		return someWords
	})
}

// packageJSON reads the scripts of a package.json.
func (f *finder) packageJSON(file excerpt) {
	document := yamltree.ParseJSON(file.text)
	if document.Root == nil {
		f.noteFault(file, document, "The JSON does not parse")
		return
	}
	if description := entry(document.Root, "description"); description != nil {
		f.mark(file.locate(description.Span), nil)
	}
	scripts := entry(document.Root, "scripts")
	if scripts == nil {
		return
	}
	getsArguments := map[string]bool{}
	for _, match := range scriptWithArguments().FindAllStringSubmatch(file.text, -1) {
		getsArguments[match[1]] = true
	}
	r := newTreeReader(f, file, document)
	r.template = windowsVariable
	for _, script := range scripts.Pairs {
		before := len(f.Calls)
		r.scripts(script.Value, "")
		if len(f.Calls) > before && getsArguments[script.Key.Text] {
			f.Calls[len(f.Calls)-1].Open = true
		}
	}
}
