package config

import (
	"maps"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// deprecated reads the actions that are being retired. The advice may be left out.
func (p *parser) deprecated(node *yamltree.Node) {
	for _, pair := range p.entries(node, "'deprecated'") {
		name := pair.Key.Text
		advice := ""
		switch {
		case !format.IsNamespaced(name):
			p.refuse(pair.Key.Span, "No action can be called "+message.Quote(name), namespacedHelp)
			continue
		case p.expect(pair.Value, yamltree.String, "The advice", "Say what callers should use instead"):
			advice = strings.Join(strings.Fields(pair.Value.Text), " ")
		}
		p.config.settings.Deprecated[name] = advice
		p.config.deprecations[name] = source.Related{File: p.part.NamedText, Span: pair.Key.Span}
	}
}

const namespacedHelp = "Write it as namespace/name, in lower case"

// StaleDeprecations returns a note for each deprecated name that no action has. The index must hold the whole project.
func (c *Config) StaleDeprecations(project *index.Index) (notes []source.Note) {
	places := c.orDefault().deprecations
	for _, name := range slices.Sorted(maps.Keys(places)) {
		if project.HasAction(name) || project.MayDefine(index.Action, name) {
			continue
		}
		help := "Remove it from 'deprecated' once nothing calls it"
		if meant := project.NearMiss(index.Action, name); meant != "" {
			help = message.DidYouMean(meant)
		}
		text := message.Sentences(message.Quote(name)+" is deprecated, but no action has that name", help)
		notes = append(notes, places[name].File.Note(places[name].Span, text))
	}
	return notes
}
