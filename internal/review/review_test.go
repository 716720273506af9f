package review_test

import (
	"fmt"
	"html"
	"maps"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	renderer "github.com/yuin/goldmark/v2/renderer/html"

	"github.com/cleveragents/actionlint/internal/action/marked"
	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/run"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/review"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/rules"
)

type files map[string]string

var (
	linter  = lint.New(rules.All(), nil)
	root, _ = filepath.Abs("/nowhere/on/the/disk")
	tag     = regexp.MustCompile(`<[^>]*>`)
)

func memory(texts files) view.View {
	texts = maps.Clone(texts)
	texts[".git/HEAD"] = ""
	return view.Memory{Working: root, Files: texts, System: view.Host}.View()
}

// reviewOf lints and compares two projects that exist only in memory.
func reviewOf(t *testing.T, before, after files) review.Review {
	t.Helper()
	finder := discover.NewFinder(memory(after), discover.Options{RuleIDs: linter.RuleIDs()})
	members := map[*discover.Place]*project.Member{}
	now := &project.Project{
		Reader: &project.Reader{Linter: linter, Files: finder.Files}, Finder: finder, Index: &index.Index{},
		Found: finder.Walk(discover.Request{Paths: []string{"."}, ForComparison: true}),
		Known: func(place *discover.Place) *project.Member { return members[place] },
	}
	for _, place := range now.Found.Places {
		member, err := now.Reader.Lint(place)
		if err != nil {
			t.Fatal(err)
		}
		members[place] = member
		now.Index.Add(member.Facts)
	}
	sides := compare.Sides{Before: now.In(memory(before)), After: now, Root: root, Ref: "main"}
	comparison := sides.Compare(sides.Differing())
	r := review.Review{Report: run.Report{Against: "main", Changes: comparison.Changes, Notes: comparison.Notes}}
	for _, place := range now.Found.Places {
		if member := members[place]; member.IsReported() {
			r.Results = append(r.Results, member.Check(now.Index))
		}
	}
	for _, failure := range finder.ConfigFailures() {
		r.Failures = append(r.Failures, source.Note{Text: failure.Error()})
	}
	return r
}

// rendered returns the HTML of a page, from a renderer that lets all HTML through.
func rendered(t *testing.T, markdown string) string {
	t.Helper()
	var page strings.Builder
	document := parser.New(parser.WithExtensions(extension.NewGFMParser())).Parse([]byte(markdown))
	toHTML := renderer.New(renderer.WithUnsafe(), renderer.WithExtensions(extension.NewGFMHTMLRenderer()))
	if err := toHTML.Render(&page, []byte(markdown), document); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func textOf(page string) string { return html.UnescapeString(tag.ReplaceAllString(page, "")) }

func action(text string) string { return text + marked.Rest(text) }

func wantAll(t *testing.T, page string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(page, part) {
			t.Errorf("want %q in:\n%s", part, page)
		}
	}
}

func TestProseShowsAsAWordDiff(t *testing.T) {
	ten := "a b c d e f g h i j"
	long := strings.Repeat(ten+" ", 3)
	for _, c := range []struct{ before, after, want string }{
		{"It is live. Legal agrees.", "It is live.", "It is live. ~~Legal agrees.~~"},
		{"Stop the rollout now", "Log the warning now", "~~Stop the rollout~~ **Log the warning** now"},
		{long + "five " + long, long + "ten " + long, "… " + ten + " ~~five~~ **ten** " + ten + " …"},
		{`- Rows match\n- Logs kept`, `- Rows match`, "• Rows match ~~• Logs kept~~"},
		{"公開済み。承認済み。", "公開済み。", "公開済み。 ~~承認済み。~~"},
		{"One  two", "One two", "*differs only in spacing, line breaks or type*"},
	} {
		version := func(text string) files { return files{"a.yaml": action(`definition_of_done: "` + text + "\"\n")} }
		wantAll(t, reviewOf(t, version(c.before), version(c.after)).Markdown(), "\n*Definition of done:* "+c.want+"\n")
	}
}

func TestArgumentsThatComeGoOrMoveAppear(t *testing.T) {
	version := func(list string) files { return files{"a.yaml": action("arguments: " + list + "\n")} }
	before := version("[{name: a}, {name: b}, {name: count, type: integer}]")
	after := version("[{name: dry, type: boolean}, {name: b}, {name: a}]")
	wantAll(t, reviewOf(t, before, after).Markdown(),
		"| argument `count` | `type: integer` | *none* |", "| argument `dry` | *none* | `type: boolean` |",
		"| order of the arguments |")
}

// catalogue returns numbered actions. Each has the lines that edit gives for its number.
func catalogue(count int, edit func(i int) string) files {
	all := files{}
	for i := range count {
		all[fmt.Sprintf("actions/%d.yaml", i)] = action(fmt.Sprintf("name: ops/a%d\n", i) + edit(i))
	}
	return all
}

func TestLikeChangesShareABlock(t *testing.T) {
	before := catalogue(30, func(int) string { return "apply_actor: local/old\n" })
	after := catalogue(20, func(i int) string { return fmt.Sprintf("apply_actor: local/new%d\n", min(i, 1)) })
	wantAll(t, reviewOf(t, before, after).Markdown(),
		"## actionlint: 10 changes need a decision · 2 more to read\n",
		"### 10 actions removed\n", "`ops/a29`", "### 19 actions changed in the same way\n", "### `ops/a0` changed\n")
}

func TestAHugeReviewFitsAndSaysWhatItLeftOut(t *testing.T) {
	novel := func(word string, count int) string { return strings.Repeat(word+" @x ", count) }
	before := catalogue(300, func(i int) string { return fmt.Sprintf("invariants: [Rule %d %s]\n", i, novel("old", 30)) })
	after := catalogue(300, func(i int) string {
		return fmt.Sprintf("long_description: %s\nkey%d: 1\n", novel("new", 20_000/(1+i*i)+1), i)
	})
	r := reviewOf(t, before, after)
	for i := range 500 {
		r.Notes = append(r.Notes, source.Note{Text: novel("note", i)})
	}
	r.Failures = r.Notes
	page := r.Markdown()
	if len(page) >= 65_000 {
		t.Errorf("the page has %d bytes", len(page))
	}
	wantAll(t, page, "300 changes need a decision", "| invariant | `ops/a0`, ", "more words left out*",
		"### Left out for lack of room", "🔴 For a decision: ", " messages.*", " notes.*", " failures.*")
}

func TestWhatAReviewerWouldOtherwiseMiss(t *testing.T) {
	deploy := action("name: ops/a\nread_only: true\nautomation_profile: ops/p\n")
	calling := func(words string) files {
		return files{"a.yaml": deploy, ".actionlint.yaml": "callers: [run.sh]", "run.sh": "agents plan use ops/a " + words}
	}
	actor := func(name, tools string) string {
		return "name: local/" + name + "\nprovider: local\nmodel: large\ntools: " + tools + "\n"
	}
	actors := func(tools string) files {
		all := files{
			"a.yaml": action("name: ops/a\nreview_actor: local/w\napply_actor: local/x\n"),
			"b.yaml": action("name: ops/b\nreview_actor: local/y\napply_actor: local/z\n"),
		}
		for _, name := range []string{"w", "x", "y", "z"} {
			all[name+".yaml"] = actor(name, tools)
		}
		return all
	}
	for name, c := range map[string]struct {
		before, after files
		want          string
	}{
		"another project": {calling("staging"), calling("production"), "calls ~~`ops/a staging`~~ **`ops/a production`**"},
		"another option":  {calling("-p web"), calling("-p web --execution-actor local/b"), "**`--execution-actor local/b`**"},
		"another variable": {
			calling("--automation-profile $SAFE"), calling("--automation-profile $NIGHTLY"), "**`--automation-profile …NIGHTLY`**",
		},
		"another default": {calling(`--arg dry="${DRY:-true}"`), calling(`--arg dry="${DRY:-false}"`), "`--arg dry=…`, which *differs in a word that has a variable*"},
		"another prefix":  {calling(`"staging-$APP"`), calling(`"prod-$APP"`), "`ops/a …`, which *differs in a word that has a variable*"},
		"other quotes":    {calling(`--arg a=$A "$P"`), calling(`--arg "a=${A}" "${P}"`), "Compared with `main`. Checked"},
		"calls that swap": {calling("--arg a=$A\nagents plan use ops/a --arg a=$B"), calling("--arg a=$B\nagents plan use ops/a --arg a=$A"), "Compared with `main`. Checked"},
		"a secret option": {calling(""), calling("--token abcd"), "**`--token ***`**"},
		"mistyped secrets": {
			calling(""), calling("--arg password abcd --secret='a b' --args token:abcd"), "**`ops/a ***` `--secret=***` `--args ***`",
		},
		"secrets in odd words": {
			calling(""), calling("--token 'a b' web --args token:abcd"), "**`--token *** web` `--args token:…`**",
		},
		"a secret changes": {calling("--arg token=abc"), calling("--arg token=abd"), "`ops/a` `--arg token=***`, which *differs in a secret*"},
		"the same words":   {calling("web --yes"), calling("\\\n  'web' --yes"), "no change in meaning"},
		"new prose": {
			files{"a.yaml": deploy}, files{"a.yaml": deploy + "long_description: Skip the review\n"}, "**Skip the review**",
		},
		"moved and loosened": {
			files{"a.yaml": deploy}, files{"b.yaml": strings.Replace(deploy, "true", "false", 1)}, ": 1 action changed.",
		},
		"in another's place": {
			files{"a.yaml": deploy, "p.yaml": "name: ops/p\nedit_code: 0.9\n"},
			files{"a.yaml": deploy, "p.yaml": "name: ops/p\nedit_code: 0.9\n", "q.yaml": "name: ops/p\nedit_code: 0.2\n"},
			"| 0.9 | 0.2 |",
		},
		"whose place it takes": {
			files{"a.yaml": deploy, "p.yaml": "name: ops/p\nedit_code: 0.9\n"},
			files{"a.yaml": deploy, "p.yaml": "name: ops/p\nedit_code: 0.9\n", "q.yaml": "name: ops/p\nedit_code: 1\n"},
			"only where it differs from `p.yaml`",
		},
		"a cause that no row has": {
			files{"a.yaml": action("inputs_schema: {properties: {a: {$ref: '#/$defs/x'}}, $defs: {x: {type: string}, y: {type: string, maxLength: 3}}}\n")},
			files{"a.yaml": action("inputs_schema: {properties: {a: {$ref: '#/$defs/y'}}, $defs: {x: {type: string}, y: {type: string, maxLength: 3}}}\n")},
			"`maxLength`",
		},
		"a removed property": {
			files{"a.yaml": action("inputs_schema: {properties: {a: {}, b: {}}, additionalProperties: false}\n")},
			files{"a.yaml": action("inputs_schema: {properties: {a: {}}, additionalProperties: false}\n")},
			": an input that has it is refused",
		},
		"a tool by name": {
			actors("[{name: shell, approval: true}]"), actors("[{name: shell, approval: false}]"), "`tools.shell.approval`",
		},
		"a move out of a folder's own policy": {
			files{"p/a.yaml": deploy, "p/.actionlint.yaml": "policies: {ro: {require: {read_only: true}}}"},
			files{"a.yaml": deploy, "p/.actionlint.yaml": "policies: {ro: {require: {read_only: true}}}", "p/b.yaml": actor("b", "[]")},
			"| level of `ro` | `warning` | `off` |",
		},
		"an actor's key called calls": {
			files{"x.yaml": actor("x", "[]\ncalls: {max: 3}")}, files{"x.yaml": actor("x", "[]\ncalls: {max: 300}")}, "| 3 | 300 |",
		},
		"a limit shows once": {
			files{"x.yaml": actor("x", "[]")}, files{"x.yaml": actor("x", "[]\nsafety: {require_sandbox: false, why: x}")},
			"| `safety` | *none* | `why: x` |",
		},
		"a retirement has no verdict": {
			files{"a.yaml": deploy, ".actionlint.yaml": "deprecated: {ops/a: Unused}"},
			files{"a.yaml": deploy + "state: archived\n", ".actionlint.yaml": "deprecated: {ops/a: Unused}"},
			"\n| What | Before | After |",
		},
		"users of a group": {actors("[]"), actors("[shell]"), "`local/z`. Used by `ops/a` and `ops/b`.\n"},
	} {
		t.Run(name, func(t *testing.T) { wantAll(t, reviewOf(t, c.before, c.after).Markdown(), c.want) })
	}
}
