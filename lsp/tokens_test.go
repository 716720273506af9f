package lsp_test

import (
	"slices"
	"strings"
	"testing"
)

// tokens returns each semantic token as its text, a colon and the first letter of its type.
func (b *buffer) tokens() (tokens []string) {
	var at position
	for numbers := range slices.Chunk(call[struct{ Data []int }](b.editor, "textDocument/semanticTokens/full", b.params(object{})).Data, 5) {
		if numbers[0] > 0 {
			at.Character = 0
		}
		at = position{at.Line + numbers[0], at.Character + numbers[1]}
		tokens = append(tokens, b.textAt(onLine(at.Line, at.Character, at.Character+numbers[2]))+":"+string("pvo"[numbers[3]]))
	}
	return tokens
}

func TestSemanticTokens(t *testing.T) {
	t.Parallel()
	f := newFolder(t, ".actionlint.yaml", "env: {stage: a, table: b}\n")
	e := start(t, f)
	for text, want := range map[string]string{
		"description: 😀 $target ${target}$$ $$$target $$target\n": "$target:p ${target}:p $$:o $$:o $target:p $$:o",
		"description: $5 $other ${other} ${REGION} ${stage}\n":    "${REGION}:v ${stage}:v",
		"description: $table ${table} # $target\n":                "$table:p ${table}:v",
		"definitionOfDone: |\r\n  $target\r\n\r\n    # $$\r\n":    "$target:p $$:o",
		"long_description: $target ${target} $$ ${other}\n":       "${other}:v",
		"invariants:\n  - ${A}\nstray ${B}\n  - ${C}\n":           "${A}:v ${B}:v ${C}:v",
		"review_actor: 'a/${TEAM}\ndescription: $target\n":        "${TEAM}:v $target:p",
	} {
		equal(t, text, e.open(f.uri("actions/a.yaml"), text+twoArguments).tokens(), strings.Fields(want))
	}
	equal(t, "other YAML", e.open(f.uri("compose.yaml"), "image: ${TAG}\n").tokens(), nil)
}
