// Package inputschema judges the JSON Schema that an action holds under
// inputs_schema, and holds values against it.
//
// It works on the positioned YAML tree, so every problem points at the text at
// fault. It never opens a file or a connection, whatever a schema refers to.
package inputschema
