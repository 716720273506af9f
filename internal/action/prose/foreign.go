package prose

import "github.com/cleveragents/actionlint/internal/lazy"

// This file recognises what other languages write like a placeholder, by the text before it.

var (
	// Right after a word, most commands could as well be a folder in a Windows path.
	// A caret counts only after its base, since that of a pattern or a version range starts a word.
	latexCommand = lazy.Pattern(`(?:\\(?:begin|end|ref|cite|label|usepackage)|` +
		`(?:^|[\s(}])\\[a-z]{2,}\*?(?:\[.*\])?|[\w)}]\^)$`)
	oracleView = lazy.Pattern(`(?i)\bg?v$`)
)

// EndsInLaTeXCommand reports whether a {name} after the text is a command's argument, or an exponent.
func EndsInLaTeXCommand(text string) bool { return latexCommand().MatchString(endOf(text)) }

// EndsInOracleView reports whether a $name after the text is part of a name such as v$database.
func EndsInOracleView(text string) bool { return oracleView().MatchString(endOf(text)) }

func endOf(text string) string {
	const reach = 256
	return text[max(len(text)-reach, 0):]
}
