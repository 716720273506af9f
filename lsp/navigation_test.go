package lsp_test

import (
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/lsp/internal/jsonrpc"
)

const withSymbols = `description: "😀 $target, ${target}s, $$target and $targets"
definition_of_done: >
  Reach
  ${target}.
long_description: $target
arguments:
  - name: 'target'
    required: true
  - name: targets
    default: x
`

func onLine(line, start, end int) span { return span{position{line, start}, position{line, end}} }

func TestArgumentsAreSymbols(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	b := start(t, f).open(f.uri("a.yaml"), action(withSymbols))
	places := []location{{b.uri, onLine(6, 11, 17)}, {b.uri, onLine(0, 18, 24)}, {b.uri, onLine(0, 28, 34)}, {b.uri, onLine(3, 4, 10)}, {b.uri, onLine(4, 19, 25)}}
	type highlight struct {
		Range span
		Kind  int
	}
	type prepared struct {
		Range       span
		Placeholder string
	}
	references := func(withDeclaration bool) []location {
		return call[[]location](b.editor, "textDocument/references", b.params(object{"position": b.cursor, "context": object{"includeDeclaration": withDeclaration}}))
	}
	for _, place := range places {
		for _, b.cursor = range []position{place.Range.Start, place.Range.End} {
			equal(t, "definition", call[[]location](b.editor, "textDocument/definition", b.atCursor()), places[:1])
			equal(t, "references", references(true), places)
			equal(t, "uses", references(false), places[1:])
			equal(t, "highlights", call[[]highlight](b.editor, "textDocument/documentHighlight", b.atCursor()),
				[]highlight{{places[0].Range, 3}, {places[1].Range, 2}, {places[2].Range, 2}, {places[3].Range, 2}, {places[4].Range, 2}})
			equal(t, "prepare", call[prepared](b.editor, "textDocument/prepareRename", b.atCursor()), prepared{place.Range, "target"})
		}
	}
	b.cursor = position{0, 40}
	equal(t, "after $$", references(true), nil)
	equal(t, "prepare there", call[*prepared](b.editor, "textDocument/prepareRename", b.atCursor()), nil)
}

func TestRename(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	e := start(t, f)
	for _, c := range [][3]string{
		{strings.Replace(withSymbols, "$target,", "$‸target,", 1), "goal",
			strings.NewReplacer("$target,", "$goal,", "$target\n", "$goal\n", "{target}", "{goal}", "'target'", "'goal'").Replace(withSymbols)},
		{"description: $a\narguments: [{name: ‸a}]\n", "yes", "description: $yes\narguments: [{name: \"yes\"}]\n"},
		{"description: &d $‸a\ndefinition_of_done: *d\narguments: [{name: a}]\n", "b", "description: &d $b\ndefinition_of_done: *d\narguments: [{name: b}]\n"},
		{"description: $a\narguments: [{name: a}, {name: ‸a}]\n", "b", "description: $a\narguments: [{name: a}, {name: b}]\n"},
		{"arguments: [{name: ‸type}]\ninputs_schema: {properties: {a: &t {type: string}, b: *t}}\n", "kind",
			"arguments: [{name: kind}]\ninputs_schema: {properties: {a: &t {type: string}, b: *t}}\n"},
		{"description: ${a-dir} ${a:-x}\narguments: [{name: ‸a, description: '${a.version}'}, {name: a_dir}]\n", "b",
			"description: ${a-dir} ${b:-x}\narguments: [{name: b, description: '${a.version}'}, {name: a_dir}]\n"},
		{"arguments: [{name: ‸dry-run}]\n", "größe", "arguments: [{name: größe}]\n"},
		{"description: Use {{ größe }}\narguments: [{name: ‸größe}]\n", "size", "description: Use {{ size }}\narguments: [{name: size}]\n"},
		{"arguments: [{name: ‸a}]\n", "a", "arguments: [{name: a}]\n"},
	} {
		b := e.open(f.uri("actions/a.yaml"), c[0])
		equal(t, c[0], b.after(call[workspaceEdit](e, "textDocument/rename", b.renameTo(c[1]))), c[2])
	}
}

// In these texts, @ is the argument's name and the cursor is on its declaration.
func TestRenameIsWhole(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	e := start(t, f)
	const declaration = "arguments:\n  - name: ‸@\n    description: Like $@\n    validation_pattern: '^$defs'\n"
	for _, text := range []string{
		"invariants:\n  - Keep ${@} and {{ @ }} # not $defs\n  - ${@:-x} $$defs\n",
		"definition_of_done: |\n    Ask {@}{@}, not `f{defs}`.\n    {% if @ %}\n    ```\n    {defs}\n    ```\nlong_description: See {defs}\n",
		"invariants:\n  - Keep \\documentclass{defs}, v$defs and `{{ .defs }}`, but not {{ inputs.@ }} or `{{ @ }}`\n",
		"definition_of_done: Use { @ }, ${@.id} and {{#if @}}, but not {{#defs}}, {% include \"defs.html\" %} or `<a style={{ defs }}>`\n",
		"inputs_schema:\n  properties:\n    @: {properties: {defs: {}}, required: [defs], title: $@}\n  required: [other, '@']\n",
		"inputsSchema: {\"properties\": {\"@\": {$ref: '#/$defs/defs'}, b: {$ref: '#/properties/@/items'}}, $defs: {defs: {}}}\n",
		"long_description: It is\n  \"up\" for $@ and\n  [down] for $@\ninvariants:\n- Say\n  'so' of $@\n",
		"long_description:\n  It is now\n  \"$@\" or $@ and\n  [down] for $@\n",
		"inputs_schema: {properties: {@: {default: {defs: 1}}}, default: {@: 1}, examples: [{@: 2}]}\n",
		"inputs_schema:\n  anyOf:\n  - required:\n    - @\n  if: {properties: {@: {const: defs}}}\n  dependentRequired: {@: [b], b: [@]}\n",
	} {
		for _, halfTyped := range []string{"", "stat\n", "state: 'open\n", "reusable: [\n", "    requi\n"} {
			for _, newline := range []string{"\n", "\r\n"} {
				marked := strings.ReplaceAll("description: $@\n"+declaration+halfTyped+text, "\n", newline)
				b := e.open(f.uri("actions/a.yaml"), strings.ReplaceAll(marked, "@", "defs"))
				want, _ := cutCursor(strings.ReplaceAll(marked, "@", "goal"))
				equal(t, marked, b.after(call[workspaceEdit](e, "textDocument/rename", b.renameTo("goal"))), want)
			}
		}
	}
}

func TestRenameRefuses(t *testing.T) {
	t.Parallel()
	f := newFolder(t, ".actionlint.yaml", "env: {STAGE: staging, USE: $a}\n")
	e := start(t, f)
	const usual = "description: $‸a\narguments: [{name: a}, {name: b}]\n"
	for _, c := range [][3]string{
		{usual, "", "not a valid name"}, {usual, "1st", "not a valid name"}, {usual, "dry-run", "not a valid name"},
		{usual, strings.Repeat("n", 65), "at most 64"}, {usual, "b", "already called 'b'"},
		{usual, "größe", "placeholder cannot name"}, {usual, "STAGE", "variable of the config"},
		{usual + "inputs_schema: {properties: {a: {}, c: {}}}\n", "c", "already has a property"},
		{usual + "long_description: To ${DEST}\n", "DEST", "has a variable called"},
		{usual + "state: 'open\n", "b", "already called 'b'"},
		{"arguments:\n  - name: ‸${STAGE}\n", "c", "from the environment"},
		{usual + "inputs_schema: {properties: {a: {required: &r [a]}}, required: *r}\n", "c", "cannot be renamed safely"},
		{usual + "inputs_schema: {$defs: {r: &r {required: [a]}}, properties: {a: {}}, allOf: [*r]}\n", "c", "cannot be renamed safely"},
		{"description: ${USE}\narguments: [{name: ‸a}]\n", "c", "cannot be renamed safely"},
	} {
		failure := e.refusal("textDocument/rename", e.open(f.uri("actions/a.yaml"), c[0]).renameTo(c[1]))
		equal(t, c[1], failure.Code, jsonrpc.RequestFailed)
		contains(t, failure.Message, c[2])
	}
}

type documentSymbol struct {
	Name, Detail, ContainerName string
	Range, SelectionRange       span
	Children                    []documentSymbol
}

func (b *buffer) outline() []documentSymbol {
	return call[[]documentSymbol](b.editor, "textDocument/documentSymbol", b.params(object{}))
}

// checkOutline fails on symbols that VS Code would reject, and returns their names.
func (b *buffer) checkOutline(symbols []documentSymbol) (names []string) {
	for _, symbol := range symbols {
		start, end := bounds(b.t, b.text, symbol.Range)
		if nameStart, nameEnd := bounds(b.t, b.text, symbol.SelectionRange); nameStart < start || nameEnd > end || strings.TrimSpace(symbol.Name) == "" {
			b.t.Errorf("VS Code refuses %+v", symbol)
		}
		names = append(names, symbol.Name)
		for _, child := range b.checkOutline(symbol.Children) {
			names = append(names, symbol.Name+"."+child)
		}
	}
	return names
}

func TestDocumentSymbols(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	const text = "name: 'open\n" + twoArguments + "inputs_schema:\n  properties: {day: {}}\n"
	b := start(t, f).open(f.uri("actions/a.yaml"), text)
	equal(t, "names", b.checkOutline(b.outline()), strings.Fields("name arguments arguments.target arguments.table inputs_schema inputs_schema.day"))
	equal(t, "an argument", b.outline()[1].Children[0], documentSymbol{
		Name: "target", Detail: "integer, required", Range: span{position{2, 2}, position{4, 18}}, SelectionRange: onLine(2, 10, 16),
	})
	flat := launch(t, "").initialize(object{}, f).open(b.uri, text).outline()
	equal(t, "for a client without nesting", flat[2], documentSymbol{Name: "target", ContainerName: "arguments"})
}

func TestWorkspaceSymbols(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "a b.yaml", "\uFEFF"+action("name: ops/deploy\n"), "actions/b.yml", "name: ops/backup\n", "chart.yaml", "name: ops/dep\n")
	e := start(t, f)
	e.indexed(2)
	equal(t, "a search", call[[]workspaceSymbol](e, "workspace/symbol", object{"query": "Dply"}),
		[]workspaceSymbol{{"ops/deploy", location{f.uri("a b.yaml"), onLine(0, 6, 16)}}})
}
