package lsp_test

import (
	"strings"
	"testing"
)

func (b *buffer) preview() string {
	return call[struct{ Text string }](b.editor, "actionlint/preview", b.params(object{})).Text
}

func TestPreview(t *testing.T) {
	t.Parallel()
	const text = "name: a/b\ndescription: Raise $table to ${target}% in ${STAGE} for $$5\ndefinition_of_done: |\n  One\n\n  ${note}\n" +
		"invariants: [Be kind, Be kind]\n" + twoArguments + "    default: users\n  - name: note\n"
	f := newFolder(t, ".actionlint.yaml", "env: {STAGE: staging}\n")
	e := start(t, f)
	b := e.open(f.uri("a.yaml"), action(text))
	equal(t, "the preview", b.preview(), `a/b

Description
  Raise users to ⟨target⟩% in staging for $5

Definition of done
  One

  ⟨note⟩

Arguments
  target  ⟨target⟩  (required)
  table   users  (default)
  note    (not given)

Invariants
  - Be kind
`)
	b.replaceAll(action("description: $target $nope ${typo} ${HOST}\n" + twoArguments))
	contains(t, b.preview(), "⟨target⟩ ⟨nope: not an argument⟩ ⟨typo: not an argument⟩ ⟨HOST: unset variable⟩")
	b.replaceAll(action("state: gone\n"))
	contains(t, b.preview(), "does not load", "Line 1: ")
	b.replaceAll(action("review_actor: ${WHO} # actionlint: ignore[needs-env]\n"))
	contains(t, b.preview(), "does not load", "ignored or turned off")
	equal(t, "other YAML", e.open(f.uri("pod.yaml"), "kind: Pod\n").preview(), "")
}

func TestPreviewAgreesWithRender(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "a.yaml", action("description: $a and ${b}, $$\ninvariants: [\"One\\nTwo\"]\narguments:\n"+
		"  - {name: a, type: float, default: 2.0}\n  - {name: b, type: list, default: [x, z]}\n  - {name: c}\n"))
	rendered, err := program("actionlint", "render", f.path("a.yaml")).Output()
	must(t, err)
	_, page, _ := strings.Cut(start(t, f).open(f.uri("a.yaml"), f.read("a.yaml")).preview(), "\n")
	equal(t, "the words", strings.Fields(page), strings.Fields(string(rendered)))
}
