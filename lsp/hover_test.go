package lsp_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestHover(t *testing.T) {
	t.Parallel()
	f := newFolder(t, ".actionlint.yaml", "env: {STAGE: staging}\n")
	e := start(t, f)
	for _, c := range [][]string{ // the text, what the hover is about, and what it says
		{"sta‸te: archived", "state", "one of `archived`, `available`", "Default: `\"available\"`", "Whether plans can start", "state: archived"},
		{"arguments:\n  - ‸description: x", "description", "at most 500 characters"},
		{"name: 'open\nread‸Only: true", "readOnly", "deprecated: write `read_only`", "A boolean"},
		{"state: arch‸ived", "archived", "Retired"},
		{"arguments: [{type: 'i‸nt'}]", "int", "`integer`", "A whole number"},
		{"description: 😀 ${tar‸get}\n" + twoArguments, "${target}", "integer, required", "name: target"},
		{"description: $target‸$table\n" + twoArguments, "$table", "string, optional"},
		{"description: \"open $tar‸get\n" + twoArguments, "$target", "integer, required"},
		{"arguments:\n  - name: ‸a\n    default: [x, y]", "a", "default: [x, y]"},
		{"description: ${REG‸ION}", "${REGION}", "No argument has this name", "from the environment"},
		{"description: ${tag‸et}", ""},
		{"review_actor: a/${STA‸GE}", "${STAGE}", "from the environment", "STAGE: staging"},
		{"description: ${STA‸GE}\narguments: [{name: STAGE}]", "${STAGE}", "from the environment"},
		{"inputs_schema:\n  min‸Items: 1", "minItems", "The fewest items"},
		{"inputs_schema:\n  type: arr‸ay", "array", "A list of values"},
		{"# actionlint: ignore[too-‸long]", "too-long", "Bad:"},
		{"inputs_schema:\n  properties:\n    ty‸pe: {}", ""},
		{"long_description: $tar‸get\n" + twoArguments, ""},
		{"description: $$tar‸get\n" + twoArguments, ""},
		{"unkn‸own: 1", ""},
	} {
		shown, about := e.open(f.uri("actions/a.yaml"), c[0]).hover()
		equal(t, c[0], about, c[1])
		contains(t, shown.Value, c[2:]...)
	}
}

func TestTextFromTheFileStaysText(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	const text = "description: $‸a\narguments:\n  - name: a\n    description: |\n      ```\n      <b>[x](y)</b>\n"
	const block = "name: a\ndescription: ``` <b>[x](y)</b>\n"
	shown, _ := start(t, f).open(f.uri("actions/a.yaml"), text).hover()
	equal(t, "Markdown", shown, markup{"markdown", "Argument: string, optional.\n\n```text\n" + block + "```\n"})

	plain := object{"textDocument": object{"hover": object{"contentFormat": []string{"plaintext"}}}}
	shown, _ = launch(t, "").initialize(plain, f).open(f.uri("actions/a.yaml"), text).hover()
	equal(t, "plain text", shown, markup{"plaintext", "Argument: string, optional.\n\n" + block})
}

func TestNoCredentialIsShown(t *testing.T) {
	t.Parallel()
	token, password := "ghp_"+strings.Repeat("aB3x9Qz", 6)[:36], "correct-horse-battery"
	f := newFolder(t, ".actionlint.yaml", "env: {DB_PASSWORD: "+password+"}\n")
	e := start(t, f)
	arguments := "arguments:\n  - name: a\n    default: " + token + "\n    description: ${DB_PASSWORD}\n  - name: " + token + "\n"
	for _, line := range []string{"description: $‸a", "description: \"$‸a", "description: ${DB_‸PASSWORD} " + token} {
		b := e.open(f.uri("actions/a.yaml"), line+"\n"+arguments)
		shown, _ := b.hover()
		contains(t, shown.Value, "***")
		if all := fmt.Sprint(shown, b.completions(), b.outline(), b.preview()); strings.Contains(all, token[10:]) || strings.Contains(all, password) {
			t.Errorf("a credential is in %s", all)
		}
	}
}

func TestAPasswordDefaultIsNotShown(t *testing.T) {
	t.Parallel()
	const password = "Tr0ub4dor-and-3"
	f := newFolder(t)
	e := start(t, f)
	for _, halfTyped := range []string{"", "state: 'open\n"} {
		b := e.open(f.uri("a.yaml"), action("description: $‸db_password\narguments: [{name: db_password, default: "+password+"}]\n"+halfTyped))
		shown, _ := b.hover()
		contains(t, shown.Value, "default: ***")
		if all := fmt.Sprint(shown, b.completions(), b.outline(), b.preview()); strings.Contains(all, password) {
			t.Errorf("the password is in %s", all)
		}
	}
}
