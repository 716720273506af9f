package calls

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

var (
	documentStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^---( |$)`) })
	// expression matches GitHub's ${{ … }} and GitLab's $[[ … ]].
	expression = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)\$\{\{.*?(\}\}|$)|\$\[\[.*?(\]\]|$)`) })
)

// workflow reads a CI file, and notes it if it is not YAML.
func (f *finder) workflow(file excerpt) {
	for _, fault := range f.workflowDocuments(file) {
		f.note(fault, "The YAML does not parse")
	}
}

// workflowDocuments reads each YAML document, since a GitLab file may start with a header of
// its own. It returns the place of the fault in each that cannot be read.
func (f *finder) workflowDocuments(file excerpt) (faults []source.Span) {
	start := 0
	for _, separator := range append(documentStart().FindAllStringIndex(file.text, -1), []int{len(file.text)}) {
		part := file.slice(source.Span{Start: start, End: separator[0]})
		start = separator[0]
		if !mentionsCall(part.text) && !strings.Contains(part.text, directive) {
			continue
		}
		document := yamltree.Parse(part.text)
		for _, comment := range document.Comments {
			f.comment(part, comment)
		}
		if document.Root != nil {
			r := workflowReader{f, part, document, map[*yamltree.Node]bool{}, entry(document.Root, "jobs") != nil || entry(document.Root, "runs") != nil}
			r.walk(document.Root, "")
		} else if len(document.Faults) > 0 && mentionsCall(part.text) {
			faults = append(faults, part.locate(document.Faults[0].Span))
		}
	}
	return faults
}

type workflowReader struct {
	*finder
	part     excerpt
	document *yamltree.Document
	seen     map[*yamltree.Node]bool // an anchored script is read once, however many jobs use it
	isGitHub bool
}

// walk looks for scripts at and below a node. They run in the given shell, or in the default one if that is "".
func (r *workflowReader) walk(node *yamltree.Node, shell string) {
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
		key := pair.Key.Text
		if key == "variables" || key == "with" || r.isGitHub && key == "env" {
			continue // these keys are the user's, and may be called anything
		}
		isScript := key == "run" || !r.isGitHub && slices.Contains([]string{"script", "before_script", "after_script", "pre_get_sources_script"}, key)
		if isScript && (shell == "" || isShell(shell)) {
			r.scripts(pair.Value, shell)
		}
		r.walk(pair.Value, shell)
	}
}

// scripts reads a text, or each text in a list, which GitLab allows to be nested.
func (r *workflowReader) scripts(node *yamltree.Node, shell string) {
	node = node.Target()
	if r.seen[node] {
		return
	}
	r.seen[node] = true
	for _, item := range node.Items {
		r.scripts(item, shell)
	}
	if node.Kind == yamltree.String {
		script := excerpt{node.Text, func(span source.Span) source.Span {
			return r.part.locate(r.document.Locate(node, span.Start, span.End))
		}}
		r.script(script.masked(expression(), func(string) string { return someWords }), shell)
	}
}

// shellOf returns the shell that a GitHub workflow, job or step chooses, or else the inherited one.
func shellOf(node *yamltree.Node, inherited string) string {
	for _, choice := range []*yamltree.Node{entry(node, "shell"), entry(node, "defaults", "run", "shell")} {
		if choice != nil && choice.Kind == yamltree.String && !strings.HasPrefix(choice.Text, "$") {
			program, _, _ := strings.Cut(choice.Text, " ")
			return path.Base(program)
		}
	}
	if runner := entry(node, "runs-on"); runner != nil && inherited == "" && strings.HasPrefix(runner.Text, "windows") {
		return "pwsh"
	}
	return inherited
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
