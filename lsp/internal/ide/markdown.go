package ide

import (
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
)

func titled(name, body string) string { return "`" + name + "`\n\n" + body }

// codeBlock keeps text from a file from being rendered. No line may start with such text, which could end the block.
func codeBlock(lines ...string) string { return "```text\n" + strings.Join(lines, "\n") + "\n```\n" }

// shown returns text from the file on one line, of a bounded length and without credentials.
func (d *Document) shown(text string) string {
	longest := format.ArgumentDescription.MaxLength
	// Redact more than is shown, so that a credential that straddles the cut is still recognised.
	characters := []rune(d.File.Mask(text[:min(len(text), 2*longest*utf8.UTFMax)]))
	if len(characters) > longest {
		characters = append(characters[:longest], '…')
	}
	return message.Escape(strings.Join(strings.Fields(string(characters)), " "))
}
