package kind

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// actorTypes are values of an actor's key type.
var actorTypes = []string{"llm", "graph"}

// DefinitionOf returns [Actor] or [Profile] if a text that is no action defines one, and otherwise nil.
// Of the file's path, only the names of its folder and of the one above count.
func DefinitionOf(path, text string) *Other {
	text = toASCII(text)
	if !mayHaveName(text) { // this spares parsing most YAML
		return nil
	}
	top := topLevel(text)
	name, hasName := top[format.Name.Name]
	has := func(key string) bool {
		_, found := top[key]
		return found
	}
	isActorLike := slices.ContainsFunc(Actor.keys, has)
	hasActorType := slices.Contains(actorTypes, top["type"])
	hasNamespace := strings.Contains(name, "/")
	folder := filepath.Dir(path)
	isAmongActors := filepath.Base(folder) == "actors" || filepath.Base(filepath.Dir(folder)) == "actors"
	switch {
	case !hasName || has("jobs") || has("runs"):
		return nil
	// Other tools' files have one of these signs too, but seldom two.
	case isActorLike && hasActorType, (hasNamespace || isAmongActors) && (isActorLike || hasActorType):
		return Actor
	case isActorLike: // an actor may have a limit of its own
		return nil
	case has("safety"), slices.ContainsFunc(ProfileKeys, func(key ProfileKey) bool { return has(key.Name) }):
		return Profile
	case hasNamespace && isAmongActors:
		return Actor
	}
	return nil
}

// mayHaveName is false if a text certainly has no key name at its top.
func mayHaveName(text string) bool {
	isFirst := true
	for line := range strings.Lines(text) {
		content := strings.TrimSpace(strings.TrimPrefix(line, "---"))
		if content == "" || content[0] == '#' {
			continue
		}
		isIndentedOrFlow := isFirst && (line[0] == ' ' || content[0] == '{')
		if isIndentedOrFlow || strings.HasPrefix(strings.TrimLeft(line, `"'`), format.Name.Name) {
			return true
		}
		isFirst = false
	}
	return false
}

// topLevel returns the text of each value at the top, by its key. Where the syntax is broken it goes by the lines.
func topLevel(text string) map[string]string {
	values := map[string]string{}
	if root := yamltree.Parse(text).Root; root != nil && root.Kind != yamltree.Invalid {
		for _, pair := range root.Entries() {
			values[pair.Key.Text] = pair.Value.Text
		}
		return values
	}
	for line := range strings.Lines(text) {
		if key, value, found := strings.Cut(line, ":"); found {
			values[strings.Trim(key, `"'`)] = strings.TrimSpace(value)
		}
	}
	return values
}
