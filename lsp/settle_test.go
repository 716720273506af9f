package lsp_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var settleSeeds = flag.Int("seeds", 4, "how many random sessions TestDiagnosticsSettleToTheCommands runs")

// session is a user who edits a project at random.
type session struct {
	*editor
	folder
	random  *rand.Rand
	buffers map[string]*buffer // by name
	files   map[string]string  // what is on the disk
	steps   []string
	// remote is the repository to fetch from. It has no root if the session uses no git.
	remote   folder
	usualRef string
	against  any // the setting
}

var sessionFiles = strings.Fields(`actions/a.yaml actions/b.yaml team/actions/c.yaml team/d.yml actors/e.yaml
	scripts/f.sh scripts/g.sh team/h.sh .actionlint.yaml team/.actionlint.yaml base.yaml`)

func (s *session) pick(choices ...string) string { return choices[s.random.IntN(len(choices))] }

// textFor returns a random text that suits the file. The names are few, so that the files often involve each other.
func (s *session) textFor(name string) string {
	actionName, argument := s.pick("ops/one", "ops/two", "ops/three"), s.pick("stage", "force")
	switch {
	case name == "base.yaml":
		return s.pick("", "rules: {camel-case-key: error}\n", "policies: {reviewed: {require: {review_actor: {type: string}}}}\n", "rule: {}\n")
	case path.Base(name) == ".actionlint.yaml":
		return s.pick("", "callers: ['*.sh', scripts]\n", "callers: ['**/*.sh']\n", "callers: [scripts/f.sh]\n") +
			s.pick("", "", "exclude: [actions/b.yaml]\n", "rules: {duplicate-name: off}\n", "env: {TEAM: team}\n", "rules: {nonsense: off}\n") +
			s.pick("", "extends: "+strings.Repeat("../", strings.Count(name, "/"))+"base.yaml\n") +
			s.pick("", "baseline: "+strings.Repeat("../", strings.Count(name, "/"))+baselineFile+"\n")
	case path.Ext(name) == ".sh":
		return "agents plan use " + actionName + s.pick("", " --arg "+argument+"=1", " --arg "+argument+"=x") + s.pick("\n", "\n", " 'open\n")
	case path.Dir(name) == "actors":
		return "name: " + s.pick("team/reviewer", "team/other") + "\nmodel: large\n" + s.pick("", "tools: [shell]\n")
	}
	return action("name: " + actionName + "\n" +
		s.pick("", "readOnly: true\n", "state: archived\n", "review_actor: team/reviwer\n", "review_actor: ${TEAM}/reviewer\n", "state: 'open\n") +
		s.pick("", "arguments: [{name: "+argument+", type: integer, required: true}]\n", "arguments: [{name: "+argument+"}]\n"))
}

func (s *session) put(name, text string) {
	s.files[name] = text
	s.write(name, text)
	s.report(s.uri(name), 2)
}

func (s *session) remove(name string) {
	if b := s.buffers[name]; b != nil {
		b.close()
		delete(s.buffers, name)
	}
	delete(s.files, name)
	must(s.editor.t, os.RemoveAll(s.path(name)))
	s.report(s.uri(name), 3)
}

func (s *session) step() {
	if s.remote.root != "" && s.random.IntN(6) == 0 {
		s.stepInGit()
		return
	}
	name := s.pick(sessionFiles...)
	text, exists := s.files[name]
	b, verb := s.buffers[name], s.pick("edit", "edit", "edit", "save", "close", "write", "move", "copy", "delete", "rename")
	s.steps = append(s.steps, verb+" "+name)
	switch {
	case !exists, verb == "write" && b == nil:
		s.put(name, s.textFor(name))
	case verb == "move", verb == "copy":
		if to := s.pick(sessionFiles[:4]...); to != name && s.buffers[to] == nil && slices.Contains(sessionFiles[:4], name) {
			if verb == "move" {
				s.remove(name)
			}
			s.put(to, text)
		}
	case verb == "delete":
		s.remove(name)
	case b == nil:
		s.buffers[name] = s.open(s.uri(name), text)
	case verb == "edit":
		b.replaceAll(s.textFor(name))
	case verb == "save":
		s.put(name, b.text)
		b.save()
	case verb == "close":
		b.close()
		delete(s.buffers, name)
	case verb == "rename":
		s.renameAction(b)
	}
}

// renameAction renames the action that the first line defines or calls, unless the server declines.
func (s *session) renameAction(from *buffer) {
	s.settle()
	from.cursor = position{0, strings.Index(from.text, "ops/") + 1}
	var edit workspaceEdit
	if raw, err := s.Call("textDocument/rename", from.renameTo(s.pick("ops/one", "ops/two", "ops/three"))); err == nil {
		must(s.editor.t, json.Unmarshal(raw, &edit))
	}
	for name, text := range s.changedBy(edit, slices.Collect(maps.Values(s.buffers))...) {
		if b := s.buffers[name]; b != nil {
			b.replaceAll(text)
		} else {
			s.put(name, text)
		}
	}
}

const hint = 4

// configMistake matches a failure, and not a note such as that of a glob with no match.
var configMistake = regexp.MustCompile(`(?m)^actionlint: (\S+):\d+:\d+`)

// compare runs the command on a copy of the project in which every buffer is saved.
func (s *session) compare() {
	t, saved := s.editor.t, newFolder(s.editor.t)
	texts := maps.Clone(s.files)
	for name, b := range s.buffers {
		texts[name] = b.text
	}
	for name, text := range texts {
		saved.write(name, text)
	}
	command := program("actionlint", "--format", "json", ".")
	if s.remote.root != "" {
		must(t, os.CopyFS(saved.path(".git"), os.DirFS(s.path(".git"))))
	}
	if s.ref() != "" {
		command.Args = append(command.Args, "--against", s.ref())
	}
	command.Dir = saved.root
	var failures strings.Builder
	command.Stderr = &failures
	output, _ := command.Output() // findings and broken configs make it fail
	var report struct{ Diagnostics []finding }
	must(t, json.Unmarshal(output, &report))
	var got, want []string
	for _, found := range report.Diagnostics {
		if _, exists := texts[found.File]; !exists { // it was deleted, and only the length of its lines matters
			saved.write(found.File, strings.Repeat(strings.Repeat(" ", 100)+"\n", 10))
		}
		want = append(want, strings.ReplaceAll(fmt.Sprint(found.File, saved.diagnosticOf(found)), saved.uri(""), s.uri("")))
	}
	for _, match := range configMistake.FindAllStringSubmatch(failures.String(), -1) {
		want = append(want, match[1]+" has a mistake")
	}
	s.settle()
	for uri, published := range s.published {
		name := strings.TrimPrefix(uri, s.uri("")+"/")
		for _, d := range published.Diagnostics {
			if d.Code == "config" {
				got = append(got, name+" has a mistake")
			} else if d.Severity != hint { // the command leaves out what a baseline hides
				got = append(got, fmt.Sprint(name, d))
			}
		}
	}
	equal(t, "the diagnostics", slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)))
	if t.Failed() {
		t.Fatalf("after %q\nthe files are %q\nof which these are open: %q", s.steps, texts, slices.Collect(maps.Keys(s.buffers)))
	}
}

func TestDiagnosticsSettleToTheCommands(t *testing.T) {
	t.Parallel()
	for seed := range uint64(*settleSeeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			f := newFolder(t)
			s := &session{
				editor: launch(t, "changes are not checked").initialize(modern, f), folder: f,
				random: rand.New(rand.NewPCG(seed, 0)), buffers: map[string]*buffer{}, files: map[string]string{},
			}
			if seed%4 != 0 {
				s.startBranch()
			}
			for range 30 {
				// The steps of a burst overlap with the server's work on those before.
				for range 1 + s.random.IntN(12) {
					s.step()
				}
				s.compare()
			}
		})
	}
}
