package config

import (
	"path/filepath"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// ReadBase returns a config that another extends. Its Path has links followed, so that a file has one name.
type ReadBase func(path string) (*source.NamedText, error)

// extend applies the bases before the file's own keys, so that the nearer file wins.
func (p *parser) extend(pair yamltree.Pair) {
	items := []*yamltree.Node{pair.Value}
	if pair.Value.Kind != yamltree.String {
		items = p.items(pair)
	}
	p.isExtending[p.part.Path] = true
	for _, item := range items {
		if path, ok := p.path(pair.Key.Text, item); ok {
			p.extendFrom(path, item)
		}
	}
	p.isExtending[p.part.Path] = false
}

func (p *parser) extendFrom(path string, at *yamltree.Node) {
	file, err := p.readBase(path)
	if err != nil {
		cause := "The config " + message.Quote(at.Text) + " cannot be read: " + err.Error()
		p.refuse(at.Span, cause, "Give the path of a local file, relative to this one")
		return
	}
	isCycle, isApplied := p.isExtending[file.Path]
	if isCycle {
		cause := "Extending " + message.Quote(at.Text) + " leads back to this file"
		p.refuse(at.Span, cause, "Remove one step of the cycle")
	}
	if isApplied { // two bases may share a base
		return
	}
	base := *p
	base.part = &Part{NamedText: file}
	p.isExtending[file.Path] = false
	p.config.Bases = append(p.config.Bases, base.part)
	base.parse()
}

// path returns the absolute path that a value gives, relative to the file that holds it.
func (p *parser) path(key string, node *yamltree.Node) (string, bool) {
	if node.Kind != yamltree.String || node.Text == "" {
		p.refuse(node.Span, message.Quote(key)+" must be the path of a file", "Write it as text")
		return "", false
	}
	return view.Absolute(filepath.Dir(p.part.Path), node.Text), true
}
