package rules

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var encoding = &lint.Rule{
	ID: "encoding", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "Bytes that are not UTF-8, control characters, and escaped surrogates",
		Why: "The loader reads files as UTF-8, with or without a BOM. Windows PowerShell writes UTF-16, and older editors Latin-1. " +
			"YAML also refuses control characters, such as a pasted terminal colour code. " +
			"JSON writes an emoji as two escaped surrogates, which PyYAML keeps apart and pydantic refuses.",
		Bad:  `description: "Ship it \ud83d\ude80"`,
		Good: `description: "Ship it 🚀"`,
		Fix:  "Safe: converts UTF-16 to UTF-8, and writes a pair of surrogates as its character.",
	},
	Check: func(p *lint.Pass) {
		reportFaults(p, yamltree.Encoding)
		for v := range judged(p, loader.Surrogate) {
			reportSurrogates(p, v)
		}
	},
}

var syntax = &lint.Rule{
	ID: "syntax", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "YAML that PyYAML's `safe_load` refuses",
		Why: "The loader stops before it looks at any key. The usual causes are a colon and a space in text without quotes, a tab, " +
			"a backslash in double quotes, a value that starts with one of YAML's special characters, and a quote or bracket left open. " +
			"A second document, a custom tag, an anchor defined twice and a date that does not exist are refused too. " +
			"Nothing is reported past a mistake that hides the file's structure.",
		Bad:  "description: Step one: run the tests",
		Good: `description: "Step one: run the tests"`,
		Fix:  "Unsafe: quotes the value, replaces tabs, or adds what is missing. It is offered only if the file then parses.",
	},
	Check: func(p *lint.Pass) { reportFaults(p, yamltree.Syntax) },
}

var tooLarge = &lint.Rule{
	ID: "too-large", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A file past one of actionlint's limits",
		Why: "actionlint reads up to 4 MiB and 200 levels of nesting, and up to 1,000,000 nodes and 64 MiB of text with aliases expanded. " +
			"This is the one error that is actionlint's and not the loader's: it keeps a hostile file from taking the machine.",
		Bad:  "inputs_schema: &tree\n  type: array\n  items: *tree",
		Good: "inputs_schema:\n  type: array\n  items: {$ref: '#'}",
	},
	Check: func(p *lint.Pass) { reportFaults(p, yamltree.TooLarge) },
}

func reportFaults(p *lint.Pass, class yamltree.FaultClass) {
	for _, fault := range p.YAML.Faults {
		if fault.Class != class {
			continue
		}
		d := lint.Problem{Span: fault.Span, Cause: fault.Message, Help: fault.Help}
		for _, note := range fault.Related[:min(len(fault.Related), mostRelated)] {
			d.Related = append(d.Related, lint.Related{Span: note.Span, Message: note.Message})
		}
		if repair := fault.Repair; repair != nil {
			d.Fixes = []lint.Fix{{Title: repair.Title, Safe: repair.Safe, Edits: repair.Edits}}
		}
		p.Report(d)
	}
}

func reportSurrogates(p *lint.Pass, v *loader.Value) {
	node := v.Node.Target()
	for done := 0; ; {
		start, end, found := yamltree.Surrogates(node.Text[done:])
		if !found {
			return
		}
		start, done = done+start, done+end
		var units []uint16
		for i := start; i < done; i += 3 {
			units = append(units, 0xD000|uint16(node.Text[i+1]&0x3F)<<6|uint16(node.Text[i+2]&0x3F))
		}
		d := lint.Problem{
			Span:  p.YAML.Locate(node, start, done),
			Cause: "The loader refuses an escaped surrogate, even one of a pair",
			Help:  `Write the character itself, or as \U and eight digits`,
		}
		if text := string(utf16.Decode(units)); !strings.ContainsRune(text, utf8.RuneError) {
			d.Fixes = safeFix(p, node, "Write "+message.Quote(text), p.Edit().Splice(node, start, done, text))
		}
		p.Report(d)
	}
}
