package policy

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema/validate"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

func (p *Policy) word(f *loader.File, key *format.Key, m validate.Mismatch) source.Problem {
	at := locate(f, key, m.Path())
	cause, help := at.name+" "+m.Rule+m.Actual, m.Help
	switch {
	case at.unset == nil:
	case m.Rule == "must be set":
		cause, help = at.name+" "+m.Rule, "Add "+message.Quote(at.unset.Name)
	case at.unset.Default == "null" || at.unset.Default == `""` || at.unset.Default == "[]" || at.unset.Default == "":
		cause, help = at.name+" "+m.Rule+", but it is not set", "Add "+message.Quote(at.unset.Name)
	default:
		cause, help = at.name+" "+m.Rule+", but it defaults to "+strings.ReplaceAll(at.unset.Default, `"`, "'"), "Add "+message.Quote(at.unset.Name)
	}
	if p.Message == "" && len(p.when) > 0 {
		help = message.Sentences(help, "The policy applies because "+p.conditions)
	}
	if m.Sought != "" {
		at.subject += ": " + m.Sought
	}
	return source.Problem{Span: m.Span, Subject: at.subject, Cause: message.Sentences(p.Message, cause), Help: help}
}

// A place is a value of the action, as a finding names it.
type place struct {
	name string // at the start of a sentence
	// subject holds names and no positions, so it stays the same when a list is reordered.
	subject string
	unset   *format.Key // the key, if the file does not set it
}

// locate follows a path from a key of the action.
func locate(f *loader.File, key *format.Key, path []any) place {
	at := place{name: message.Quote(key.Name), subject: key.Name}
	object := f.Top
	if len(path) > 0 && key == format.Arguments {
		object = f.Arguments[path[0].(int)]
		name := ""
		if v := object.Field(format.ArgumentName); v != nil {
			name = v.Text
		}
		at, key, path = place{name: "The argument " + message.Quote(name), subject: at.subject + "." + name}, nil, path[1:]
		if len(path) > 0 {
			field := path[0].(string)
			at = place{name: message.Quote(field) + " of the argument " + message.Quote(name), subject: at.subject + "." + field}
			key, path = format.ArgumentKeys.Lookup(field), path[1:]
		}
	}
	if v := object.Field(key); key != nil && len(path) == 0 && (v == nil || v.Node.Kind == yamltree.Null) {
		at.unset = key
	}
	switch {
	case len(path) == 0:
	case key == format.InputsSchema:
		steps := make([]string, len(path))
		for i, step := range path {
			steps[i] = fmt.Sprint(step)
		}
		inner := strings.Join(steps, ".")
		at.name, at.subject = message.Quote(inner)+" of "+at.name, at.subject+"."+inner
	default:
		index := path[0].(int)
		at.name = "Item " + strconv.Itoa(index+1) + " of " + at.name
		if v := object.Field(key); !v.Secret {
			at.subject += "." + v.Kept[index].Text
		}
	}
	return at
}

func compareProblems(a, b source.Problem) int {
	return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End, strings.Compare(a.Subject, b.Subject), strings.Compare(a.Cause, b.Cause))
}
