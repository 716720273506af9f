package calls

import (
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

var (
	// goTemplate matches {{…}}, with the white space that {{- and -}} remove.
	goTemplate = lazily(`(?s)(\s*\{\{-|\{\{).*?(-\}\}\s*|\}\}|$)`)
	// windowsVariable matches %NAME%, since npm runs a script with cmd.exe on Windows.
	windowsVariable = lazily(`%\w+%`)
)

// taskKeys hold shell in a Taskfile.
var taskKeys = []string{"cmds", "cmd", "defer", "sh", "status", "preconditions"}

// isTaskfile goes by the content, since a Taskfile may include others of any name.
func isTaskfile(root *yamltree.Node) bool {
	tasks := entry(root, "tasks")
	return tasks != nil && tasks.Kind == yamltree.Mapping && entry(root, "version") != nil
}

// packageJSON reads the scripts of a package.json.
func (f *finder) packageJSON(file excerpt) {
	document := yamltree.ParseJSON(file.text)
	if document.Root == nil {
		f.noteFault(file, document, "The JSON does not parse")
		return
	}
	r := newTreeReader(f, file, document)
	r.template = windowsVariable
	r.scriptsIn(entry(document.Root, "scripts"))
	if description := entry(document.Root, "description"); description != nil {
		f.mark(file.locate(description.Span), nil)
	}
}

// scriptsIn reads a mapping of names to scripts, if there is one.
func (r *treeReader) scriptsIn(node *yamltree.Node) {
	if node != nil {
		for _, pair := range node.Pairs {
			r.scripts(pair.Value, "")
		}
	}
}
