// Package kind tells an action from other YAML by its keys, even where its syntax is broken.
package kind

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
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

var others = [...]Other{
	{"a GitHub workflow or action", "Lint it with rhysd/actionlint, another tool with the same command name", []string{"jobs", "runs"}},
	{"a CleverAgents actor", leaveOut, []string{"model", "provider", "system_prompt", "route", "routes", "actors", "agents"}},
	{"a CleverAgents skill", leaveOut, []string{"skill", "tools", "inline_tools", "mcp_servers"}},
	{"a CleverAgents tool or validation", leaveOut, []string{"tool", "validation", "input_schema", "output_schema", "wraps"}},
	{"a CleverAgents automation profile", leaveOut, []string{"decompose_task", "approve_plan", "require_sandbox", "safety"}},
	{"a CleverAgents resource type", leaveOut, []string{"resource_type", "resource_kind", "sandbox_strategy"}},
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
	return slices.ContainsFunc(node.Entries(), func(pair yamltree.Pair) bool { return keys.Lookup(pair.Key.Text) != nil })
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

// OtherOf returns the kind that the top-level keys of text show, with the key that shows it, or nil.
func OtherOf(text string) (other *Other, key string) {
	keys := topKeys(toASCII(text))
	for i := range others {
		for _, key := range others[i].keys {
			if slices.Contains(keys, key) {
				return &others[i], key
			}
		}
	}
	return nil, ""
}

func topKeys(text string) (keys []string) {
	if root := yamltree.Parse(text).Root; root != nil {
		for _, pair := range root.Entries() {
			keys = append(keys, pair.Key.Text)
		}
		return keys
	}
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
