package config

import "github.com/cleveragents/actionlint/internal/yaml/yamltree"

func (p *parser) policies(*yamltree.Node) {}
