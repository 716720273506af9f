package inputschema

import (
	"errors"
	"io"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// Draft is a version of JSON Schema, or a set of versions.
type Draft uint8

const (
	draft4 Draft = 1 << iota
	draft6
	draft7
	draft2019
	draft2020

	unknownDraft Draft = 0

	before2019 = draft4 | draft6 | draft7
	since2019  = draft2019 | draft2020
	since7     = draft7 | since2019
	since6     = draft6 | since7
	always     = draft4 | since6
)

// draftAt returns the draft whose metaschema has that address.
func draftAt(address string) Draft {
	scheme, path, _ := strings.Cut(strings.TrimSuffix(address, "#"), "://json-schema.org/")
	if scheme != "http" && scheme != "https" {
		return unknownDraft
	}
	switch path {
	case "draft-04/schema":
		return draft4
	case "draft-06/schema":
		return draft6
	case "draft-07/schema":
		return draft7
	case "draft/2019-09/schema":
		return draft2019
	case "draft/2020-12/schema", "schema":
		return draft2020
	}
	return unknownDraft
}

func (d Draft) library() *jsonschema.Draft {
	switch d {
	case draft4:
		return jsonschema.Draft4
	case draft6:
		return jsonschema.Draft6
	case draft7:
		return jsonschema.Draft7
	case draft2019:
		return jsonschema.Draft2019
	}
	return jsonschema.Draft2020
}

// NewCompiler is the only source of compilers, since by default the library opens local files.
func (d Draft) NewCompiler() *jsonschema.Compiler {
	compiler := jsonschema.NewCompiler()
	compiler.Draft = d.library()
	compiler.LoadURL = func(string) (io.ReadCloser, error) {
		return nil, errors.New("other documents are never opened")
	}
	return compiler
}

// metaschema compiles nothing: the library returns the one that it compiled as it started.
func (d Draft) metaschema() *jsonschema.Schema {
	return d.NewCompiler().MustCompile(d.library().URL())
}

// refuses reports whether the draft's metaschema refuses data as the value of a keyword.
func (d Draft) refuses(keyword *Keyword, data any) bool {
	meta := d.metaschema()
	rule := meta.Properties[keyword.Name]
	for _, vocabulary := range meta.AllOf {
		if rule == nil {
			rule = vocabulary.Ref.Properties[keyword.Name]
		}
	}
	return rule != nil && rule.Validate(data) != nil
}
