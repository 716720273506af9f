package index

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
)

// text is a file in memory. An empty one is gone.
type text string

func (t text) Load() (*loader.File, error) {
	if t == "" {
		return nil, fs.ErrNotExist
	}
	return loader.Load(string(t), loader.Options{}), nil
}

func factsOf(kind Kind, path string, content text) *Facts {
	file, _ := content.Load()
	return FactsOf(kind, path, file, content)
}

func indexOf(files ...*Facts) *Index {
	x := &Index{}
	for _, facts := range files {
		x.Add(facts)
	}
	return x
}

func pathsOf(files []*Facts) string {
	var paths []string
	for _, facts := range files {
		paths = append(paths, facts.Path)
	}
	return strings.Join(paths, " ")
}

func TestLookupsFollowAddAndRemove(t *testing.T) {
	a := factsOf(Action, "a", "name: ops/x\nreview_actor: team/judge")
	b := factsOf(Action, "b", "name: ops/x\napply_actor: team/judge\nreview_actor: team/judge")
	actor := factsOf(Actor, "actor", "name: ops/x")
	script := CallerFacts("run.sh", "agents plan use ops/x\nagents plan use ops/x")
	x := indexOf(nil, script, actor)
	for i, step := range []struct {
		change func(*Facts)
		facts  *Facts
		want   string
	}{
		{x.Add, b, "[ops/x] true, defined by b, using b, calling run.sh"},
		{x.Add, a, "[ops/x] true, defined by a b, using a b, calling run.sh"},
		{x.Remove, b, "[ops/x] true, defined by a, using a, calling run.sh"},
		{x.Remove, script, "[ops/x] true, defined by a, using a, calling "},
		{x.Remove, a, "[] false, defined by , using , calling "},
	} {
		step.change(step.facts)
		names := slices.Sorted(maps.Keys(x.definers[Action]))
		got := fmt.Sprintf("%v %t, defined by %s, using %s, calling %s", names, x.HasNamespace("ops"),
			pathsOf(x.Defining(Action, "ops/x")), pathsOf(x.Using(Actor, "team/judge")), pathsOf(x.Calling("ops/x")))
		if got != step.want {
			t.Errorf("step %d: got %q, want %q", i, got, step.want)
		}
	}
}

func TestMayDefine(t *testing.T) {
	for _, c := range []struct {
		file text
		name string
		want bool
	}{
		{"name: ops/x", "ops/x", false},
		{"name: ops/x\nstate: [", "ops/x", true},
		{"\uFEFF'name' : \"ops/x\" # why\r\nstate: [", "ops/x", true},
		{"name: ops/x\nstate: [", "ops/y", false},
		{"name: ${TEAM}/x", "ops/x", true},
		{"name: ${TEAM}/x", "ops/y", false},
		{"name: ops/x-${STAGE}", "ops/x-prod", true},
		{"name: ops/x-${STAGE}", "data/x-prod", false},
		{"name: ${NAME}-prod", "ops/x-prod", true},
		{"name: ${NAME}-prod", "ops/x", false},
		{"name: ${NAME}", "ops/x", true},
		{"arguments:\n  - name: ops/x", "ops/x", false},
	} {
		if got := indexOf(factsOf(Action, "a", c.file)).MayDefine(Action, c.name); got != c.want {
			t.Errorf("%q may define %s: %t", c.file, c.name, got)
		}
	}
}

func TestNearMiss(t *testing.T) {
	x := indexOf(factsOf(Action, "a", "name: platform/deploy"), factsOf(Action, "b", "name: platform/db"))
	for i := range 500 { // more than a search compares with
		x.Add(factsOf(Action, "c", text(fmt.Sprintf("name: platform/job-%d", i))))
	}
	for name, want := range map[string]string{
		"platform/depoly":  "platform/deploy",
		"platform/xeploy":  "platform/deploy",
		"platform/deploys": "platform/deploy",
		"platfrom/deploy":  "platform/deploy",
		"platform/deploy":  "",
		"platform/ui":      "",
		"platfrom/depoly":  "",
	} {
		if got := x.NearMiss(Action, name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
	x.Add(factsOf(Action, "d", "name: platfrom/deploy"))
	if got := x.NearMiss(Action, "platfrom/depoly"); got != "platfrom/deploy" {
		t.Errorf("after an action was added, got %q", got)
	}
}

func TestAffected(t *testing.T) {
	a := factsOf(Action, "a", "name: ops/a")
	callsA := CallerFacts("a.sh", "agents plan use ops/a")
	x := indexOf(a, factsOf(Action, "b", "name: ops/b"), callsA,
		CallerFacts("b.sh", "agents plan use ops/b"), CallerFacts("unknown.sh", "agents plan use ops/c"))
	for facts, want := range map[*Facts]string{
		a:                                  "a a.sh unknown.sh",
		callsA:                             "",
		factsOf(Actor, "c", "name: a/c"):   "a b",
		factsOf(Profile, "d", "name: a/d"): "a a.sh b b.sh unknown.sh",
	} {
		affected := x.Affected(facts)
		slices.SortFunc(affected, byPath)
		if got := pathsOf(slices.Compact(affected)); got != want {
			t.Errorf("%s affects %q, want %q", facts.Path, got, want)
		}
	}
}

func TestDefinition(t *testing.T) {
	const action = "name: ops/a\ndescription: A\ndefinition_of_done: Done\narguments: [{name: region}]\n" +
		"strategy_actor: team/planner\nexecution_actor: ${CODER}\n"
	d := factsOf(Action, "a", action).Definition()
	got := []string{d.Span.In(action), d.Arguments["region"].In(action), d.Uses[format.StrategyActor].In(action)}
	if d.Action == nil || !slices.Equal(got, []string{"ops/a", "region", "team/planner"}) {
		t.Errorf("got %v at %q", d.Action, got)
	}
	for _, later := range []text{"", "name: ops/renamed", "["} {
		facts := factsOf(Action, "a", action)
		facts.Origin = later
		if facts.Definition() != nil {
			t.Errorf("a file that became %q still defines the action", later)
		}
	}
}

func TestACallerKeepsItsTextOnlyIfItIsNeeded(t *testing.T) {
	for content, want := range map[string]bool{"agents plan use a/b": true, "agents plan use $A": true, "make": false} {
		if got := CallerFacts("a.sh", content).Script.Source.Text == content; got != want {
			t.Errorf("%q is kept: %t", content, got)
		}
	}
}
