package ide

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/source"
)

// IgnoreEdit returns the edit that silences a rule at an offset of a caller, or false if no comment can.
//
// A comment must not land in a quoted text, a folded line or a document's example. So this tries
// one place after another, until the comment is read as one that covers the offset and hides no call.
func (d *Document) IgnoreEdit(rule string, offset int) (source.Edit, bool) {
	before := calls.Find(d.Path, d.Text)
	for _, call := range before.Calls {
		if call.Span.Contains(source.At(offset)) {
			offset = call.Span.Start
		}
	}
	for _, edit := range d.commentsNear(offset, " actionlint: ignore["+rule+"]") {
		at := edit.Span.Start
		surrounds := func(block source.Span) bool { return block.Start < at && at < block.End }
		if slices.ContainsFunc(before.Defines, surrounds) {
			continue
		}
		after := calls.Find(d.Path, source.Apply(d.Text, []source.Edit{edit}))
		inserted := source.Span{Start: at, End: at + len(edit.Text)}
		moved := source.At(offset)
		if inserted.Start <= offset {
			moved = source.At(offset + len(edit.Text))
		}
		covers := func(c calls.Comment) bool { return inserted.Contains(c.Span) && c.Covers.Contains(moved) }
		hidesNothing := len(after.Calls) == len(before.Calls) && len(after.Unchecked) == len(before.Unchecked)
		if hidesNothing && slices.ContainsFunc(after.Comments, covers) {
			return edit, true
		}
	}
	return source.Edit{}, false
}

// withoutComments has the extensions of the formats that have no comment which we both read and can write.
var withoutComments = strings.Fields(`.json .ipynb .lua .sql .hs .clj .el .bat .cmd
	.html .xml .vue .svelte .mdx .txt .rst .adoc`)

// commentsNear returns the edits that might write a comment for the line at an offset, the nearest first.
// It gives each kind of comment, since only the file's reader knows which one its language has.
func (d *Document) commentsNear(offset int, body string) (edits []source.Edit) {
	const most = 120 // each one costs a reading of the file
	comments := []string{"#" + body, "//" + body}
	continuation := `\`
	switch extension := strings.ToLower(filepath.Ext(d.Path)); {
	case slices.Contains(withoutComments, extension):
		return nil
	case extension == ".ps1" || extension == ".psm1":
		continuation = "`"
	case extension == ".md" || extension == ".markdown":
		comments = []string{"<!--" + body + " -->"}
		// A line of its own would split a paragraph or a table. A hard line break must stay at the end.
		end := len(strings.TrimRight(d.Text[:source.LineEnd(d.Text, offset)], ` \`))
		edits = append(edits, source.Insert(end, " "+comments[0]))
	}
	// The text above the line shrinks by one line each time round.
	for above := d.Text[:source.LineStart(d.Text, offset)]; len(edits) < most; {
		line := d.Text[len(above):source.LineEnd(d.Text, len(above))]
		previous := strings.TrimRight(above, "\r\n")
		isContinued := strings.HasSuffix(previous, continuation)
		opensCode := strings.HasPrefix(line, "#!") || strings.HasPrefix(line, "<?")
		if !isContinued && !opensCode {
			for _, comment := range comments {
				edits = append(edits, source.Insert(len(above), d.margin(line)+comment+source.Newline(d.Text)))
			}
		}
		if previous == "" || previous == source.BOM {
			break
		}
		above = d.Text[:source.LineStart(d.Text, len(previous))]
	}
	return edits
}

// margin returns what a comment above a line starts with: its indentation, the marks of
// a block quote, and the @ that keeps just from printing a line of a recipe.
func (d *Document) margin(line string) string {
	// After a tab the comment would be a line of the recipe, and under .ONESHELL the one whose @ counts for all.
	if calls.IsMakefile(d.Path, d.Text) {
		return ""
	}
	content := strings.TrimLeft(line, " \t>")
	if isQuiet := strings.HasPrefix(content, "@") && strings.Contains(content, "plan use"); isQuiet {
		content = content[1:]
	}
	return strings.TrimSuffix(line, content)
}
