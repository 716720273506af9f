// Package kind tells an action from other YAML by its keys, even where its syntax is broken.
package kind

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// Other is a kind of YAML file that is not an action.
type Other struct {
	// Name has its article: "a skill".
	Name string
	// Advice says what to do with such a file.
	Advice string
	keys   []string
}

const leaveOut = "Leave it off the command line: it is skipped when a folder is searched"

// The kinds of file whose names an action can refer to.
var (
	Actor = &Other{"a CleverAgents actor", leaveOut, []string{
		"model", "provider", "system_prompt", "route", "routes", "actors", "agents",
	}}
	Profile = &Other{"a CleverAgents automation profile", leaveOut, []string{
		"decompose_task", "approve_plan", "require_sandbox", "safety",
	}}
)

// others are never actions, unless they have an actor key.
var others = []*Other{
	{
		"a GitHub workflow or action",
		"Lint it with rhysd/actionlint, another tool with the same command name",
		[]string{"jobs", "runs"},
	},
	Actor,
	{"a CleverAgents skill", leaveOut, []string{"skill", "tools", "inline_tools", "mcp_servers"}},
	{"a CleverAgents tool or validation", leaveOut, []string{
		"tool", "validation", "input_schema", "output_schema", "wraps",
	}},
	Profile,
	{"a CleverAgents resource type", leaveOut, []string{"resource_type", "resource_kind", "sandbox_strategy"}},
}

// products only give a name to a file that has already been found not to look like an action.
var products = []*Other{
	{"a StackStorm action", leaveOut, []string{"runner_type"}},
	{"a Kubernetes or Backstage file", leaveOut, []string{"apiVersion"}},
}

var unknown = Other{
	Name:   "another kind of YAML file",
	Advice: "If it is an action, add strategy_actor and execution_actor. Otherwise leave it off the command line",
}

// particularKeys are, with the actors, the keys that other products' files do not have.
var particularKeys = format.Table{
	format.DefinitionOfDone, format.AutomationProfile, format.Invariants, format.InputsSchema,
}

var actorKeys = format.Table{format.StrategyActor, format.ExecutionActor}

// HasActorKey reports whether text has strategy_actor or execution_actor, in either spelling,
// as a key of an action. A mention in a comment, in block text or in a settings file does not count.
func HasActorKey(text string) bool {
	text = toASCII(text)
	mentioned := false
	for _, key := range actorKeys {
		for _, name := range [...]string{key.Name, key.Alias} {
			if strings.Contains(text, "\n"+name+":") {
				return true
			}
			mentioned = mentioned || strings.Contains(text, name)
		}
	}
	if !mentioned {
		return false
	}
	root := yamltree.Parse(text).Root
	if root == nil {
		return mentionsActorKey(text)
	}
	// A whole action that is wrapped in a list or under a key is a mistake worth a finding.
	for node := range root.All() {
		if hasKey(node, actorKeys) && (node == root || hasKey(node, format.Table{format.DefinitionOfDone})) {
			return true
		}
	}
	return false
}

func hasKey(node *yamltree.Node, keys format.Table) bool {
	return slices.ContainsFunc(node.Entries(), func(pair yamltree.Pair) bool {
		return keys.Lookup(pair.Key.Text) != nil
	})
}

func mentionsActorKey(text string) bool {
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = strings.Cut(" "+line, " #")
		for before := range strings.SplitSeq(line[:max(strings.LastIndexByte(line, ':'), 0)], ":") {
			before = strings.TrimRight(before, "\"' \t")
			if actorKeys.Lookup(before[strings.LastIndexAny(before, "\"'{, \t")+1:]) != nil {
				return true
			}
		}
	}
	return false
}

// OtherOf returns what text looks like, with the key that shows it, or nil if it looks like an action.
// Ask HasActorKey first: a file that has an actor key is an action whatever else it has.
//
// Other products keep files in folders named actions too, and no list of their keys is complete. So a
// file looks like an action only if it has a key that is particular to actions, or has only keys of
// the format, or has no keys to go by. A misspelt key counts as the key.
func OtherOf(text string) (other *Other, key string) {
	text = toASCII(text)
	root := yamltree.Parse(text).Root
	if root == nil || root.Kind == yamltree.Invalid {
		return knownKind(guessKeys(text))
	}
	keys := keysOf(root)
	if other, key := knownKind(keys); other != nil {
		return other, key
	}
	for _, item := range root.Items { // an action that was written as a list item
		keys = append(keys, keysOf(item)...)
	}
	key, found := foreignKey(keys)
	if !found {
		return nil, ""
	}
	if other, key := withKey(products, keys); other != nil {
		return other, key
	}
	return &unknown, key
}

// knownKind returns the kind that one of the keys shows, with that key.
func knownKind(keys []string) (*Other, string) {
	if slices.Contains(keys, format.DefinitionOfDone.Name) || slices.Contains(keys, format.DefinitionOfDone.Alias) {
		return nil, ""
	}
	// An actor may have a limit of its own, so its keys come first.
	if other, key := withKey(others, keys); other != nil {
		return other, key
	}
	if slices.Contains(keys, format.Name.Name) {
		for _, key := range ProfileKeys {
			if slices.Contains(keys, key.Name) {
				return Profile, key.Name
			}
		}
	}
	return nil, ""
}

func withKey(kinds []*Other, keys []string) (*Other, string) {
	for _, other := range kinds {
		for _, key := range other.keys {
			if slices.Contains(keys, key) {
				return other, key
			}
		}
	}
	return nil, ""
}

// foreignKey returns the first key that is not of the format, unless another is particular to actions.
func foreignKey(keys []string) (string, bool) {
	var names, synonyms, foreign []string
	for _, key := range slices.Concat(format.ActionKeys, format.DomainKeys) {
		names = append(names, key.Name)
		synonyms = append(synonyms, key.Synonyms...)
	}
	for _, key := range keys {
		name, isOurs := message.Closest(key, names)
		ours := format.ActionKeys.Lookup(name)
		if ours != nil && (ours.IsActor() || slices.Contains(particularKeys, ours)) {
			return "", false
		}
		if !isOurs {
			foreign = append(foreign, key)
		}
	}
	// Words such as `parameters` and `variables` count as ours only beside two keys that are.
	if len(keys)-len(foreign) >= 2 {
		foreign = slices.DeleteFunc(foreign, func(key string) bool { return slices.Contains(synonyms, key) })
	}
	if len(foreign) == 0 {
		return "", false
	}
	return foreign[0], true
}

// keysOf skips a key with no value, which may be half typed.
func keysOf(node *yamltree.Node) (keys []string) {
	for _, pair := range node.Entries() {
		if pair.Key.Kind != yamltree.Invalid && !pair.Value.Span.Empty() {
			keys = append(keys, pair.Key.Text)
		}
	}
	return keys
}

// guessKeys returns what look like the top-level keys of a text that does not parse.
func guessKeys(text string) (keys []string) {
	for line := range strings.Lines(text) {
		if key, _, found := strings.Cut(line, ":"); found {
			keys = append(keys, strings.Trim(key, `"'`))
		}
	}
	return keys
}

// toASCII makes the keys of a UTF-16 file readable, and drops a BOM.
func toASCII(text string) string {
	if strings.IndexByte(text, 0) >= 0 {
		text = strings.TrimPrefix(strings.TrimPrefix(strings.ReplaceAll(text, "\x00", ""), "\xff\xfe"), "\xfe\xff")
	}
	return strings.TrimPrefix(text, source.BOM)
}
