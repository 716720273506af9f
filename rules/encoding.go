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
		Why: "The loader reads files as UTF-8, with or without a BOM. Windows PowerShell writes UTF-16, " +
			"and older editors Latin-1. YAML also refuses control characters, such as a pasted terminal colour code. " +
			"JSON writes an emoji as two escaped surrogates, which PyYAML keeps apart and pydantic refuses.",
		Bad:  `description: "Ship it \ud83d\ude80"`,
		Good: `description: "Ship it 🚀"`,
		Fix:  "Safe: converts UTF-16 to UTF-8, and writes a pair of surrogates as its character.",
	},
	Check: func(p *lint.Pass) {
		reportYAMLProblems(p, yamltree.Encoding)
		for v := range judged(p, loader.Surrogate) {
			reportSurrogates(p, v)
		}
	},
}

// reportSurrogates reports each run of escaped surrogates in a value.
func reportSurrogates(p *lint.Pass, v *loader.Value) {
	node := v.Node.Target()
	for done := 0; ; {
		start, end, found := yamltree.Surrogates(node.Text[done:])
		if !found {
			return
		}
		start += done
		done += end
		var units []uint16 // each is stored in three bytes, as UTF-8 would if it allowed surrogates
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
