package compat

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
)

// Actors returns the edits from one version of an actor to the next.
// If before is nil or does not parse, the edits list its keys and have no concerns.
func Actors(before, after *loader.File) []Edit {
	return compareDocuments(before, after, func(before, after document) []Edit {
		limits := profileEdits(before, after) // an actor may have limits of its own
		edits := dataEdits(before.value, after.value)
		if len(edits) == 0 {
			return limits
		}
		had := grantsOf(before)
		has := grantsOf(after)
		isRenamed := renamedNodes(had, has)
		isReported := map[string]bool{}
		for _, i := range unmatched(has.identities(), had.identities()) {
			gained := has.all[i]
			wasRenamed := slices.ContainsFunc(gained.nodes, func(node string) bool { return isRenamed[node] })
			if !wasRenamed && !isReported[gained.subject()] {
				isReported[gained.subject()] = true
				edits.attach(gained.judge(after, had.all))
			}
		}
		return append(limits, edits.list()...)
	})
}

// grantingKeys hold what an actor may use, at any depth.
var grantingKeys = []string{"tools", "skills", "mcp_servers", "agent_skills"}

// graphKeys hold the nodes of an actor's graph, as a list or by name.
var graphKeys = []string{"nodes", "agents"}

const (
	unsafeKey  = "unsafe"
	enabledKey = "enabled"
)

// A grant is something that an actor may use, or an unsafe key that is not false.
type grant struct {
	// holder names its key by names alone, as in "nodes.coder.tools", so that it survives reordering.
	holder string
	// holderPath tells apart the keys that have the same holder, as those of two nodes with no name do.
	holderPath string
	// nodes are the starts of holder that name a node.
	nodes []string
	// name is the entry's name. It is "" for an unsafe key that is true.
	name     string
	isUnsafe bool
	path     []any
}

func (g grant) subject() string { return g.holder + ":" + g.name }

func (g grant) judge(after document, had []grant) Concern {
	is := after.at(g.path...)
	unset := after.unsetIn(g.name, anyName)
	for _, old := range had {
		if g.isUnsafe && old.holder == g.holder {
			unset = append(unset, after.unsetIn(old.name, anyName)...)
		}
	}
	g = g.redacted(after)
	what := quoteEnd(g.holder)
	var concerns []Concern
	switch {
	case unset != nil:
		concerns = needsVariables(what, unset)
	case !g.isUnsafe:
		cause := what + " gained " + message.Quote(g.name) + ", so the actor may do more"
		concerns = concern(Loosened, cause, "Remove it"+orReview)
	case g.name == "":
		concerns = concern(Loosened, what+" is now true, so the actor may do unsafe things", "Keep it false"+orReview)
	default:
		cause := what + " is now " + is.String() + ", which is neither true nor false"
		concerns = concern(Unchecked, cause, "Correct the value")
	}
	return about(concerns, g.subject(), is.data, g.path...)[0]
}

// redacted returns the grant with names that may go into a message.
func (g grant) redacted(d document) grant {
	entry := d.at(g.path...)
	if isMappingData(entry.data) {
		entry = value{data: nameOf(entry.data), shown: nameOf(entry.shown)}
	}
	if entry.isRedacted() {
		g.name = strings.ReplaceAll(g.name, python.Str(entry.data), python.Str(entry.shown))
	}
	g.holder = d.mask(g.holder)
	g.name = d.mask(g.name)
	return g
}

// grants are all that an actor may use.
type grants struct {
	all []grant
	// nodes has a hash of each node, by its name.
	nodes map[string]string
}

// identities numbers the grants that have one subject under different keys, so that one more of them is a gain.
func (g grants) identities() []string {
	counts := map[string]int{}
	lastPaths := map[string]string{}
	return each(g.all, func(one grant) string {
		subject := one.subject()
		if lastPaths[subject] != one.holderPath {
			lastPaths[subject] = one.holderPath
			counts[subject]++
		}
		return subject + " " + strconv.Itoa(counts[subject])
	})
}

func grantsOf(d document) grants {
	found := grants{nodes: map[string]string{}}
	var walk func(data any, in grant, isGraph bool)
	walk = func(data any, in grant, isGraph bool) {
		enter := func(name string, step any) grant {
			at := grant{holder: joinNames(in.holder, name), nodes: in.nodes, path: append(slices.Clip(in.path), step)}
			if isGraph && name != "" {
				at.nodes = append(slices.Clip(at.nodes), at.holder)
				found.nodes[at.holder] = hashOfNode(dataAt(data, step), in.holder, found.nodes[at.holder])
			}
			return at
		}
		items, _ := data.([]any)
		for i, item := range items {
			shown := dataAt(dataAt(d.shown, in.path...), i)
			walk(item, enter(nameOf(shown), i), false)
		}
		entries, _ := data.(map[string]any)
		for _, key := range keysOf(entries) {
			at := enter(key, key)
			at.holderPath = fmt.Sprint(at.path)
			if key == unsafeKey {
				found.all = append(found.all, at.unsafe(entries[key])...)
			} else if slices.Contains(grantingKeys, key) {
				found.all = append(found.all, at.entries(entries[key])...)
			}
			walk(entries[key], at, slices.Contains(graphKeys, key))
		}
	}
	walk(d.data, grant{}, false)
	return found
}

// hashOfNode covers a node's graph, and all of the node but its name.
// earlier is the hash of the nodes before it that have the same name.
func hashOfNode(node any, graph, earlier string) string {
	if entries, isMapping := node.(map[string]any); isMapping {
		entries = maps.Clone(entries)
		maps.DeleteFunc(entries, func(key string, value any) bool {
			_, isList := value.([]any)
			return (key == "name" || key == "id") && !isList && !isMappingData(value)
		})
		node = entries
	}
	return stateOf(Loosened, []any{node, graph, earlier})
}

// renamedNodes returns the new nodes that each differ only in their name from one which is gone.
func renamedNodes(had, has grants) map[string]bool {
	gone := map[string]int{}
	for name, content := range had.nodes {
		if _, isKept := has.nodes[name]; !isKept {
			gone[content]++
		}
	}
	isRenamed := map[string]bool{}
	for _, name := range keysOf(has.nodes) {
		if _, wasThere := had.nodes[name]; !wasThere {
			gone[has.nodes[name]]--
			isRenamed[name] = gone[has.nodes[name]] >= 0
		}
	}
	return isRenamed
}

func (g grant) unsafe(data any) []grant {
	truth, isBool := asBool(data)
	if data == nil || isBool && !truth {
		return nil
	}
	g.isUnsafe = true
	if !isBool {
		g.name = cmp.Or(python.Str(data), `""`)
	}
	return []grant{g}
}

// entries returns the grants in the value of a granting key. People write them as a list of names, a list
// of mappings with names, a mapping by name, or lists in named groups.
func (g grant) entries(data any) (grants []grant) {
	inner := func(name string, step any) grant {
		entry := g
		entry.name = joinNames(g.name, name)
		entry.path = append(slices.Clip(g.path), step)
		return entry
	}
	switch data := data.(type) {
	case []any:
		for i, item := range data {
			grants = append(grants, inner("", i).entries(item)...)
		}
	case map[string]any:
		if isDisabled(data) {
			return nil
		}
		if name := nameOf(data); name != "" {
			g.name = joinNames(g.name, name)
			return []grant{g}
		}
		_, isItem := g.path[len(g.path)-1].(int)
		for _, key := range keysOf(data) {
			isDescription := isItem && key == "description"
			isSwitch := key == enabledKey && means(data[key], true)
			if (isDescription || isSwitch) && len(data) > 1 { // it grants nothing by itself
				continue
			}
			// An item with no name, such as {command: sh}, is known only by its values.
			_, isGroup := data[key].([]any)
			if _, isText := data[key].(string); isGroup || isItem && isText {
				grants = append(grants, inner(key, key).entries(data[key])...)
			} else if !isDisabled(data[key]) {
				grants = append(grants, inner(key, key))
			}
		}
	default:
		if data != nil && !isDisabled(data) {
			g.name = joinNames(g.name, python.Str(data))
			return []grant{g}
		}
	}
	return grants
}

// isDisabled reports whether an entry is false, or has a key enabled that is.
func isDisabled(entry any) bool { return entry == false || means(dataAt(entry, enabledKey), false) }

// means reports whether pydantic reads data as that boolean.
func means(data any, truth bool) bool {
	read, isBool := asBool(data)
	return isBool && read == truth
}

// nameOf returns the name that a mapping in a list gives itself, or "".
func nameOf(item any) string {
	text := func(path ...any) string {
		name, _ := dataAt(item, path...).(string)
		return name
	}
	name := cmp.Or(text("name"), text("id"), text("ref"))
	if name == "" && text("type") == "function" { // a tool, as OpenAI writes one
		return text("function", "name")
	}
	return name
}

func joinNames(outer, inner string) string {
	if outer == "" || inner == "" {
		return outer + inner
	}
	return outer + "." + inner
}
