package calls

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

var (
	documentStart = lazy.Pattern(`(?m)^---( |$)`)
	expression    = lazy.Pattern(expressions)
	// Beyond GitHub, Argo has {{ name }}, Tekton $(params.name), Harness <+input>, Rundeck @option.name@
	// and Concourse ((name)).
	otherExpression = lazy.Pattern(expressions + `|` + templateValues +
		`|\$\(\w+\.[\w.]+\)|<\+\w[^>\n]*>|@(option|node|job)\.[\w-]+@|\$?\(\([\w.:/-]+\)\)`)
	// Azure also has $(name), and on Windows the %NAME% of cmd.
	azureExpression   = lazy.Pattern(azureExpressions)
	windowsExpression = lazy.Pattern(azureExpressions + `|%[A-Z][A-Z_\d]+%`)
)

// expressions matches GitHub's ${{ … }}, GitLab's $[[ … ]] and CircleCI's << parameters.name >>.
const expressions = `(?s)\$\{\{.*?(\}\}|$)|\$\[\[.*?(\]\]|$)|<< *(parameters|pipeline|matrix)\.[\w.-]+ *>>`

const azureExpressions = expressions + `|\$\([\w.]+\)`

// proseKeys hold text for people.
var proseKeys = []string{"name", "desc", "description", "summary", "title", "msg"}

// yaml reads a CI file, a Taskfile, or the lists in any other YAML. It reads each document, since a GitLab file may
// start with a header of its own.
func (f *finder) yaml(file excerpt) {
	f.mark(file.whole(), unread)
	start := 0
	for _, separator := range append(documentStart().FindAllStringIndex(file.text, -1), []int{len(file.text)}) {
		part := file.slice(source.Span{Start: start, End: separator[0]})
		start = separator[0]
		if !isWorthReading(part.text) {
			continue
		}
		document := yamltree.Parse(part.text)
		if document.Root == nil {
			f.noteFault(part, document, "The YAML does not parse")
		} else {
			newTreeReader(f, part, document).read()
		}
		for _, comment := range document.Comments {
			f.comment(part, comment)
		}
	}
}

// noteFault says that a document does not parse, unless it is a fragment in Markdown.
func (f *finder) noteFault(part excerpt, document *yamltree.Document, cause string) {
	f.mark(part.whole(), unparsed)
	if len(document.Problems) > 0 && mentionsCall(part.text) && !f.inDocument {
		f.note(part.locate(document.Problems[0].Span), cause)
	}
}

// A treeReader reads the scripts and the lists of words in a YAML or JSON document.
type treeReader struct {
	*finder
	part     excerpt
	document *yamltree.Document
	seen     map[*yamltree.Node]bool // an anchored script is read once, however many jobs use it

	isTaskfile bool
	// scriptKeys hold shell, in which what template matches is filled in first.
	scriptKeys []string
	template   func() *regexp.Regexp
	// userKeys hold keys that are the user's, and may be called anything.
	userKeys []string
}

func newTreeReader(f *finder, part excerpt, document *yamltree.Document) *treeReader {
	return &treeReader{finder: f, part: part, document: document, seen: map[*yamltree.Node]bool{}, template: expression}
}

func (r *treeReader) read() {
	root := r.document.Root
	r.isTaskfile = isTaskfile(root)
	switch {
	case r.isTaskfile:
		r.scriptKeys = taskKeys
		r.template = goTemplate
	case entry(root, "jobs") != nil || entry(root, "runs") != nil: // GitHub
		r.scriptKeys = []string{"run"}
		r.userKeys = []string{"variables", "with", "env"}
	default: // GitLab
		r.template = otherExpression
		r.scriptKeys = []string{"run", "script", "before_script", "after_script", "pre_get_sources_script"}
		r.userKeys = []string{"variables", "with"}
	}
	isAzure := strings.Contains(r.part.text, "vmImage") || entry(root, "pool") != nil
	if isAzure && !r.isTaskfile {
		r.template = azureExpression
		if strings.Contains(r.part.text, "windows-") {
			r.template = windowsExpression
		}
	}
	r.walk(root, "")
	if r.isTaskfile {
		for _, task := range entry(root, "tasks").Pairs {
			r.scripts(task.Value, "") // a task may be no more than its commands
		}
	}
}

// walk looks for calls at and below a node. Scripts run in the given shell, or in the default one if that is "".
func (r *treeReader) walk(node *yamltree.Node, shell string) {
	if node.Alias != nil {
		return
	}
	shell = shellOf(node, shell)
	for _, item := range node.Items {
		r.blocks = append(r.blocks, r.part.locate(source.Span{Start: item.Lead, End: item.Span.End}))
		r.walk(item, shell)
	}
	for _, pair := range node.Pairs {
		r.blocks = append(r.blocks, r.part.locate(pair.Span()))
		switch key := pair.Key.Text; {
		case slices.Contains(r.userKeys, key):
			continue
		case slices.Contains(r.scriptKeys, key):
			r.scripts(pair.Value, shell)
		case slices.Contains(proseKeys, key) && pair.Value.IsScalar():
			r.mark(r.part.locate(pair.Value.Span), nil)
		case pair.Value.Alias == nil:
			r.list(node, pair)
		}
		r.walk(pair.Value, shell)
	}
}

// scripts reads a text, or each text in a list, which GitLab allows to be nested.
func (r *treeReader) scripts(node *yamltree.Node, shell string) {
	node = node.Target()
	if r.seen[node] {
		return
	}
	r.seen[node] = true
	for _, item := range node.Items {
		r.scripts(item, shell)
	}
	if node.Kind == yamltree.String && (shell == "" || isShell(shell)) {
		r.script(r.textOf(node), shell)
	} else if node.Kind == yamltree.String {
		r.lists(r.textOf(node), shell)
	}
}

// textOf returns a scalar's text, with its templates masked.
func (r *treeReader) textOf(node *yamltree.Node) excerpt {
	text := excerpt{node.Text, func(span source.Span) source.Span {
		return r.part.locate(r.document.Locate(node, span.Start, span.End))
	}}
	if r.isTaskfile {
		text = withoutElse(text)
	}
	return text.hide(r.template())
}

// shellOf returns the shell that a GitHub workflow, job or step chooses, or else the inherited one.
func shellOf(node *yamltree.Node, inherited string) string {
	for _, choice := range []*yamltree.Node{entry(node, "shell"), entry(node, "defaults", "run", "shell")} {
		if choice != nil && choice.Kind == yamltree.String && !strings.HasPrefix(choice.Text, "$") {
			program, _, _ := strings.Cut(choice.Text, " ")
			return path.Base(program)
		}
	}
	if runner := entry(node, "runs-on"); runner != nil && inherited == "" && isWindows(runner) {
		return "pwsh"
	}
	return inherited
}

// isWindows recognises one of GitHub's runners by its name, and a team's own by its labels.
func isWindows(runner *yamltree.Node) bool {
	isLabel := func(label *yamltree.Node) bool { return strings.EqualFold(label.Text, "windows") }
	return strings.HasPrefix(runner.Text, "windows") || runner.Any(isLabel)
}

// entry returns the value at a path of keys, or nil.
func entry(node *yamltree.Node, keys ...string) *yamltree.Node {
	for _, key := range keys {
		pair, found := node.Entry(key)
		if !found {
			return nil
		}
		node = pair.Value
	}
	return node
}
