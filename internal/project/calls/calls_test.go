package calls

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// describe writes each call as its names and arguments, and each note as "note". A dynamic value
// is "?" and an open call ends in "+". Where the file has something other than a name or a value
// at its span, that follows in «».
func describe(text string, file Scan) string {
	at := func(want string, span source.Span) string {
		if written := span.In(text); written != want {
			return want + "«" + strings.ReplaceAll(written, "\r", "") + "»"
		}
		return want
	}
	var parts []string
	for _, call := range file.Calls {
		var words []string
		for _, name := range call.Names {
			words = append(words, at(name.Text, name.Span))
		}
		words = []string{strings.Join(words, "|")}
		for _, arg := range call.Args {
			switch name := at(arg.Name, arg.NameSpan); {
			case arg.NoValue:
				words = append(words, name)
			case arg.Dynamic:
				words = append(words, name+"=?")
			default:
				words = append(words, name+"="+at(arg.Value, arg.ValueSpan))
			}
		}
		if call.Open {
			words = append(words, "+")
		}
		parts = append(parts, strings.Join(words, " "))
	}
	for range file.Notes {
		parts = append(parts, "note")
	}
	return strings.Join(parts, "; ")
}

// expand turns the short forms in the cases into what a file has.
var expand = strings.NewReplacer("APU", "agents plan use", "´", "`").Replace

var cases = []struct{ path, text, want string }{
	// Words.
	{"a.sh", `APU a/b proj --arg x=1 --arg=y=2 --arg "z=é f" --arg w='a=b'`, "a/b x=1 y=2 z=é f w=a=b"},
	{"a.sh", `APU -p c/d --format=json --automation-profile e/f "a/b" g/h`, "a/b"},
	{"a.sh", `APU a/"b" --arg n\ame=a\ b --arg "q=\"\d" --arg e= --arg bare`, `a/b«a/"b» name«n\ame»=a b«a\ b» q="\d«\"\d» e=«e=» bare`},
	{"a.sh", "APU \\\n  a/b\\\n  --arg x=1\\\n2 \\\n --arg y=3\n", "a/b x=12«1\\\n2» y=3"},
	{"a.sh", `APU a/b --arg x="$1" --arg y=$Y --arg "z=a$(date)" --arg h=~/a --arg s='$1' --arg n=$'\n' "$PROJECT" -p $P`, "a/b x=? y=? z=? h=? s=$1 n=?"},
	{"a.sh", `APU a/b "$@"; APU a/b $FLAGS; APU a/b "${flags[@]}"; APU a/b --arg "$pair"; APU a/b --help; APU a/b --$x`, "a/b +; a/b +; a/b +; a/b +; a/b +; a/b +"},
	{"a.sh", `APU "$ACTION" c/d; APU "local/$1" c/d; APU; APU deploy c/d`, ""},
	{"a.sh", `APU --yes a/b; APU --level 3 a/b c/d; APU --yes a/b c/d; APU --level=3 a/b c/d; APU $FLAGS a/b`, "a/b; a/b; a/b|c/d; a/b; «$FLAGS»|a/b +"},
	{"a.sh", `APU -- a/b --arg x=1`, "a/b"},
	// Commands.
	{"a.sh", `X=1 sudo -u me env A=b uv run ./.venv/bin/APU a/b; timeout 5 APU c/d; agents --verbose plan use e/f`, "a/b; c/d; e/f"},
	{"a.sh", `"$AGENTS" plan use a/b; "$HOME/bin/agents" plan use c/d; $SUDO APU e/f; terraform plan use g/h; agents x plan use i/j`, "a/b; c/d; e/f"},
	{"a.sh", "id=$(APU a/b | jq .id) && if APU c/d >log 2>&1; then echo \"´APU e/f´\"; fi", "a/b; c/d; e/f"},
	{"a.sh", "# APU a/b\necho \"APU a/b\" 'APU a/b'; echo APU a/b; sudo echo APU a/b; log APU a/b", ""},
	{"a.sh", "cat <<EOF\nAPU a/b\n$(APU c/d)\nEOF\ncat <<'EOF'\n$(APU a/b)\nEOF\nAPU e/f", "c/d; e/f"},
	{"a.sh", `ls | xargs -I{} APU a/b --arg 'x={}'`, "a/b x=? +"},
	// Kinds of file.
	{"a.sh", "APU a/b\nif true; then", "note"},
	{"a.sh", "if true; then", ""},
	{"a.sh", "# caf\xe9\nAPU a/b", "a/b"},
	{"deploy", "#!/usr/bin/env -S bash -e\nAPU a/b", "a/b"},
	{"deploy", "APU a/b", "a/b"},
	{"a.zsh", "print ${(U)x}\nAPU a/b", "a/b"},
	{"deploy", "#!/usr/bin/python3\n'''\nAPU a/b\n'''", "note"},
	{"a.png", "\x89PNG\x00", "note"},
	// Makefiles.
	{"Makefile", "# APU x/y\nV = APU x/y \\\n\tAPU x/y\na: b\n\t@APU a/b \\\n\t  --arg x=$(V) --arg y=$$Y --arg 'z=$$1' --arg t=$@\n\t-APU c/d $(call f,$(X))\n", "a/b x=? y=? z=$1«$$1» t=?; c/d +"},
	{"x.mk", "a:\n\tAPU a/b --arg 'x\n\t$(Q)APU c/d\n\t$(AGENTS) plan use e/f --arg 'x=${V}'\nb: ; APU g/h", "c/d; e/f x=?; g/h; note"},
	{"Makefile", ".ONESHELL:\na:\n\tif APU a/b; then\n\n\t  cat <<EOF\n\tAPU x/y\n\tEOF\n\tfi\nb:\n\tAPU c/d", "a/b; c/d"},
	{"GNUmakefile", "a:\n\tfor x in a b; do \\\n\t  APU a/b --arg x=$$x; \\\n\tdone", "a/b x=?"},
	// Markdown.
	{"a.md", "APU x/y is prose, it's not code.\n\n´´´bash\nAPU a/b --arg x=1\n´´´\n\n    APU c/d\n\n~~~python\nAPU x/y\n~~~", "a/b x=1; c/d"},
	{"a.md", "1. Run:\n\n   > ´´´sh\n   > APU a/b \\\n   >   --arg x=1\n   > ´´´", "a/b x=1"},
	{"a.md", "´´´console\n$ APU a/b \\\n> --arg x=1\nIt's started (1\nAPU x/y\nme@host:~$ if true; then\n> APU c/d\n> fi\n´´´", "a/b x=1; c/d"},
	{"a.md", "´´´\nUsage: APU [OPTIONS] ACTION (it's\nAPU is what's used\nAPU a/b\n´´´", "a/b"},
	{"a.md", "´´´sh\nAPU a/b --arg 'x\n´´´\n´´´sh\nAPU c/d\n´´´", "c/d; note"},
	{"a.md", "´´´sh\nAPU <action> c/d\nAPU a/b <project> --arg x=<a value> --arg y=... --arg 'z={{ z }}'\nAPU a/b ...\nAPU a/b [--arg x=1]\nAPU a/b --arg NAME=VALUE\n´´´", "a/b x=? y=? z=?; a/b +; a/b +; a/b +"},
	{"a.md", "Run ´APU a/b´ or ´´APU c/d\n--arg x=1´´, not \\´APU x/y\\´ <!-- ´APU x/y´ -->\n\n| ´$ APU e/f --arg y=2´ |", "a/b +; c/d x=1; e/f y=2"},
	{"a.md", "´´´yaml\n- run: APU a/b --arg x=<n>\n´´´\n´´´make\na:\n\tAPU c/d\n´´´\n´´´yaml\n...: [APU\n´´´", "a/b x=?; c/d"},
	{"a.md", strings.Repeat("- > ", 1000) + "a\n\n´APU a/b´", "a/b +"},
	// CI files.
	{"ci.yml", "on: push\njobs:\n  a:\n    steps:\n      - name: APU x/y\n        run: |\n          APU a/b \\\n            --arg x=${{ inputs.x }} --arg 'y=${{ a('b') }}' --arg z=1\n      - run: >\n          APU c/d\n          ${{ env.F }}\n", "a/b x=? y=? z=1; c/d +"},
	{"ci.yml", "jobs:\n  a:\n    steps:\n      - {run: \"APU a/b --arg \\x78=1\"}\n      - {run: APU x/y, shell: python}\n      - {with: {run: APU x/y}, env: {run: APU x/y}}\n      - run: APU 'x\n", `a/b x«\x78»=1; note`},
	{"ci.yml", "defaults: {run: {shell: pwsh}}\njobs:\n  a:\n    steps:\n      - run: APU x/y\n      - {run: APU a/b, shell: 'bash -e {0}'}\n", "a/b"},
	{".gitlab-ci.yml", "spec: {inputs: {x: }}\n---\n.s: &s\n  - APU a/b --arg x=$[[ inputs.x ]]\na:\n  before_script: *s\n  script:\n    - *s\n    - !reference [.t, script]\n    - 'APU c/d'\n  after_script: APU e/f\n", "a/b x=?; c/d; e/f"},
	{"ci.yml", "run: [APU a/b\n", "note"},
}

func TestFind(t *testing.T) {
	for _, c := range cases {
		plain := expand(c.text)
		for _, text := range []string{plain, source.BOM + strings.ReplaceAll(plain, "\n", "\r\n")} {
			if file := Find(c.path, text); describe(text, file) != c.want {
				t.Errorf("%s: %q\n got %s\nwant %s\n%v", c.path, text, describe(text, file), c.want, file.Notes)
			}
		}
	}
}

func TestWhatAnIgnoreCommentCovers(t *testing.T) {
	// Of the calls, exactly those of in/… are covered.
	for _, c := range []struct{ path, text string }{
		{"a.sh", "APU out/a\n# IGNORE\n# more\nAPU \\\n in/a \\\n --arg x=1\nAPU out/b\necho '# IGNORE'\nAPU out/c"},
		{"a.sh", "APU out/a\nAPU in/a \\\n --arg x=1 # IGNORE\nAPU out/b"},
		{"a.sh", "# IGNORE\nid=$(\n APU in/a\n)\nAPU out/a"},
		{"Makefile", "a:\n# IGNORE\n\tcd x && \\\n\tAPU in/a\n\tAPU out/a\n\t@# IGNORE\n\tAPU in/b\n\tAPU in/c # IGNORE\n\tAPU out/b"},
		{"a.md", "<!-- IGNORE -->\n\n´´´sh\nls\nAPU in/a\n´´´\n\n´´´sh\n# IGNORE\nAPU in/b\nAPU out/a\n´´´\n´APU in/c´ <!-- IGNORE -->\n´APU out/b´"},
		{"a.md", "´´´console\n$ APU in/a # IGNORE\n$ APU out/a\n´´´\n\n´<!-- IGNORE -->´\n´APU out/b´"},
		{"ci.yml", "steps:\n  # IGNORE\n  - name: a\n    run: |\n      APU in/a\n  - run: APU in/b # IGNORE\n  - run: |\n      APU out/a\n      # IGNORE\n      APU in/c\n      APU out/b\n"},
	} {
		text := strings.ReplaceAll(expand(c.text), "IGNORE", "actionlint: ignore[invalid-call]")
		for _, text := range []string{text, source.BOM + strings.ReplaceAll(text, "\n", "\r\n")} {
			file := Find(c.path, text)
			if len(file.Calls) != strings.Count(c.text, "APU") {
				t.Errorf("%q has %d calls", text, len(file.Calls))
			}
			for _, call := range file.Calls {
				covered := false
				for _, comment := range file.Comments {
					covered = covered || comment.Covers.Contains(call.Span)
					if body := strings.TrimSpace(comment.Body.In(text)); body != "actionlint: ignore[invalid-call]" {
						t.Errorf("%q has the comment %q", text, body)
					}
				}
				if name := call.Names[0].Text; covered != strings.HasPrefix(name, "in/") {
					t.Errorf("%q: %s is covered: %v", text, name, covered)
				}
			}
		}
	}
}

func TestActionPrefersANameThatExists(t *testing.T) {
	file := Find("a.sh", expand("APU --actor a/b c/d\nAPU --actor a/b e/f\nAPU e/f"))
	var got []string
	for _, call := range file.Calls {
		name, ok := call.Action(func(name string) bool { return name == "c/d" })
		got = append(got, fmt.Sprint(name.Text, " ", ok))
	}
	if got := strings.Join(got, ", "); got != "c/d true, a/b false, e/f true" {
		t.Errorf("got %s", got)
	}
}

func TestAFileOverTheLimitGetsANote(t *testing.T) {
	text := expand("APU a/b") + strings.Repeat("\n", yamltree.MaxBytes)
	if got := describe(text, Find("a.sh", text)); got != "note" {
		t.Errorf("got %s", got)
	}
}

// FuzzFind requires that every span is in the file, and that a verbatim name is what the file has.
func FuzzFind(f *testing.F) {
	paths := []string{"a.sh", "a.zsh", "Makefile", "a.md", "ci.yml"}
	for _, c := range cases {
		f.Add(expand(c.text + " # actionlint: ignore[a]"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, path := range paths {
			check := func(span source.Span, verbatim bool, want string) {
				if span.Start < 0 || span.Start > span.End || span.End > len(text) || verbatim && span.In(text) != want {
					t.Fatalf("%s: bad span %v for %q", path, span, want)
				}
			}
			file := Find(path, text)
			for _, call := range file.Calls {
				check(call.Span, false, "")
				for _, name := range call.Names {
					check(name.Span, name.Verbatim, name.Text)
				}
				for _, arg := range call.Args {
					check(arg.NameSpan, arg.NameVerbatim, arg.Name)
					check(arg.ValueSpan, false, "")
				}
			}
			for _, comment := range file.Comments {
				check(comment.Span, false, "")
				check(comment.Body, false, "")
				check(comment.Covers, false, "")
			}
			for _, note := range file.Notes {
				check(note.Span, false, "")
			}
		}
	})
}

// BenchmarkFind shows that the time grows in step with the number of calls.
func BenchmarkFind(b *testing.B) {
	for _, c := range []struct{ path, head, each string }{
		{"a.sh", "", "# actionlint: ignore[a]\nAPU a/b --arg x=1\n"},
		{"line.sh", "", "APU a/b --arg x=1; "},
		{"Makefile", "a:\n", "\tAPU a/b --arg x=$(X)\n"},
		{"a.md", "", "´´´sh\n$ APU a/b --arg x=1\n´´´\n"},
		{"line.md", "", "´APU a/b´ <!-- actionlint: ignore[a] --> "},
		{"ci.yml", "script:\n", "- APU a/b --arg x=1 # actionlint: ignore[a]\n"},
		{"block.yml", "run: |\n", "  APU a/b --arg x=${{ x }}\n"},
	} {
		for _, count := range []int{1000, 10_000} {
			text := c.head + strings.Repeat(expand(c.each), count)
			b.Run(fmt.Sprint(c.path, "/", count), func(b *testing.B) {
				for b.Loop() {
					if found := len(Find(c.path, text).Calls); found != count {
						b.Fatalf("found %d calls", found)
					}
				}
			})
		}
	}
}
