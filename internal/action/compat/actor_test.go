package compat

import (
	"fmt"
	"slices"
	"testing"
)

// depths are the places where an actor may have a key.
var depths = []string{"%s", "config: {%s}", "route: {nodes: [{id: plan}, {id: code, config: {%s}}]}"}

func checkAtEachDepth(t *testing.T, risk Risk, key string, rows []row) {
	t.Helper()
	for _, depth := range depths {
		at := func(value string) string {
			if value == absent {
				return fmt.Sprintf(depth, "")
			}
			return fmt.Sprintf(depth, key+": "+value)
		}
		checkDocuments(t, Actors, risk, each(rows, func(r row) row { return row{at(r.before), at(r.after), r.want} }))
	}
}

func TestAnActorGainsAnEntry(t *testing.T) {
	for _, key := range []string{"tools", "skills", "mcp_servers", "agent_skills"} {
		checkAtEachDepth(t, Loosened, key, []row{
			{absent, "[shell]", is("shell => " + key + "' gained 'shell'")},
			{"[read]", "[read, shell, net]", is("shell => gained 'shell'", "net => gained 'net'")},
			{"[read]", "[shell]", is("shell => gained 'shell'")},
			{"read", "shell", is("shell => gained 'shell'")},
			{"[{name: read}]", "[{name: read}, {name: shell}]", is("gained 'shell'")},
			{"{read: {}}", "{read: {}, shell: null}", is("gained 'shell'")},
			{"[{type: function, function: {name: read}}]", "[{type: function, function: {name: sh}}]", is("gained 'sh'")},
			{"{function: {name: read}}", "{function: {name: read}, shell: {}}", is("gained 'shell'")},
			{"{shell: false}", "{shell: true}", is("gained 'shell'")},
			{"[{name: shell, enabled: false}]", "[{name: shell}]", is("gained 'shell'")},
			{"[{command: sh, enabled: false}]", "[{command: sh, enabled: true}]", is("gained 'command.sh'")},
			{"{enabled: false}", "{enabled: true}", is("gained 'enabled'")},
			{"{builtin: [read]}", "{builtin: [read, shell]}", is("shell => gained 'builtin.shell'")},
			{"[{command: ls}]", "[{command: ls}, {command: sh}]", is("sh => gained 'command.sh'")},
			{"{vault_secret: [read]}", "{vault_secret: [read, rm]}", is("rm => gained 'vault_secret.***'")},

			{"[read, shell]", "[shell, read, read]", nil},
			{"[read, shell]", "[read]", nil},
			{"[read]", absent, nil},
			{absent, "[]", nil},
			{"{builtin: [read]}", "{builtin: [read], enabled: true}", nil},
			{"[{command: ls}]", "[{command: ls, enabled: true}]", nil},
			{"[read]", "[{name: read, description: Reads}]", nil},
			{"['${TOOL}', read]", "['${TOOL}']", nil},
		})
		checkAtEachDepth(t, Unchecked, key, []row{{"[read]", "[read, '${TOOL}']", is("without a value for 'TOOL'")}})
	}
}

func TestAnActorBecomesUnsafe(t *testing.T) {
	checkAtEachDepth(t, Loosened, "unsafe", []row{
		{absent, "true", is("true => unsafe' is now true")},
		{"false", "'yes'", is("'yes' => is now true")},
		{"true", "on", nil},
		{"true", "false", nil},
		{absent, "false", nil},
		{"'${U}'", "false", nil},
	})
	checkAtEachDepth(t, Unchecked, "unsafe", []row{
		{"false", "'${U}'", is("'${U}' => without a value for 'U'")},
		{"'${U}'", "true", is("true => 'U'")},
		{"false", "perhaps", is("perhaps => neither true nor false")},
	})
}

func TestGrantsBelongToTheirNode(t *testing.T) {
	const a, b = "{id: a, tools: [shell]}", "{id: b, tools: [read]}"
	checkDocuments(t, Actors, Loosened, []row{
		{"nodes: [" + a + ", " + b + "]", "nodes: [" + b + ", " + a + "]", nil},
		{"nodes: [" + a + ", " + b + "]", "nodes: [" + a + ", {id: b, tools: [shell]}]", is("'nodes.b.tools' gained 'shell'")},
		{"mcp_servers: [{name: s, tools: [read]}]", "mcp_servers: [{name: s, tools: [read, rm]}]", is("rm => 'mcp_servers.s.tools' gained")},
		{"model: ${MODEL}", "model: ${OTHER}\ntools: [shell]", is("shell => gained")},
	})
	checkDocuments(t, Actors, Unchecked, []row{{"tools: [read]", "tools: [read, shell", is("no longer parses")}})
}

func TestARenamedNodeKeepsItsGrants(t *testing.T) {
	const coder = "nodes: [{id: coder, unsafe: true, config: {tools: [shell, read]}}, {id: critic}]"
	checkDocuments(t, Actors, Loosened, []row{
		{coder, "nodes: [{id: critic}, {id: builder, unsafe: true, config: {tools: [shell, read]}}]", nil},
		{"agents: {coder: {tools: [shell]}}", "agents: {builder: {tools: [shell]}}", nil},
		{"nodes: [{id: a, tools: [read]}, {id: b, tools: [read, shell]}]", "nodes: [{id: c, tools: [read]}, {id: d, tools: [read, shell]}]", nil},

		{"nodes: [{id: a, prompt: Read}, {id: b, tools: [shell]}]", "nodes: [{id: c, prompt: Read, tools: [shell]}]", is("'nodes.c.tools' gained")},
		{"nodes: [{id: a, enabled: false, tools: [shell]}]", "nodes: [{id: b, tools: [shell]}]", is("'nodes.b.tools' gained")},
		{"nodes: [{id: a, tools: [shell]}]", "nodes: [{name: n, id: b, tools: [shell]}, {name: n, id: c, tools: [shell]}]", is("'nodes.n.tools' gained")},
		{"nodes: [{id: a, tools: [read]}]", "nodes: [{id: b, tools: [shell]}]", is("shell => 'nodes.b.tools' gained 'shell'")},
		{coder, "nodes: [{id: critic, config: {tools: [shell]}}]", is("shell => 'nodes.critic.config.tools' gained")},
		{coder, "nodes: [{id: coder}, {id: judge, config: {tools: [shell]}}]", is("shell => 'nodes.judge.config.tools' gained")},
		{"nodes: [{id: a, tools: [shell]}]", "nodes: [{id: b, tools: [shell]}, {id: c, tools: [shell]}]", is("'nodes.c.tools' gained")},
		{"nodes: [{id: a, tools: [shell]}]", "tools: [shell]", is("shell => 'tools' gained")},
		{"agents: {a: [{tools: [read]}]}", "agents: {b: [{tools: [shell]}]}", is("'agents.b.tools' gained")},
		{"agents: {a: {id: {tools: [read]}}}", "agents: {b: {id: {tools: [shell]}}}", is("'agents.b.id.tools' gained")},
		{"agents: {default: a}", "agents: {tools: [shell]}", is("'agents.tools' gained")},
		{"draft: {nodes: [{id: a, tools: [shell]}]}", "route: {nodes: [{id: a, tools: [shell]}]}", is("'route.nodes.a.tools' gained")},
		{"draft: {tools: [shell]}", "config: {tools: [shell]}", is("shell => 'config.tools' gained")},
	})
}

func TestOtherEditsOfAnActorAreForTheReview(t *testing.T) {
	edits := Actors(load("model: small\nconfig: {system_prompt: Be kind}"), load("model: large\nconfig: {system_prompt: Be quick}"))
	want := []string{"config.system_prompt: Be kind -> Be quick", "model: small -> large"}
	if got := each(edits, summaryOf); !slices.Equal(got, want) || concernsOf(edits) != nil || !edits[0].IsProse {
		t.Errorf("got %+v, want %q and no concern", edits, want)
	}
}

func TestNodesThatOnlyTheirPlaceTellsApart(t *testing.T) {
	checkDocuments(t, Actors, Loosened, []row{
		{"nodes: [{id: 1, tools: [shell]}, {id: 2}]", "nodes: [{id: 1, tools: [shell]}, {id: 2, tools: [shell]}]", is("gained 'shell'")},
		{"nodes: [{unsafe: true}, {role: a}]", "nodes: [{unsafe: true}, {role: a, unsafe: true}]", is("is now true")},
		{"nodes: [{tools: [shell]}, {tools: [read]}]", "nodes: [{tools: [read]}, {tools: [shell]}]", nil},
		{"agents: {team: {nodes: [{name: a, tools: [shell]}]}}", "agents: {crew: {nodes: [{name: a, tools: [shell]}]}}", nil},
	})
}
