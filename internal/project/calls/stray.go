package calls

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/source"
)

const profileOptionName = "--automation-profile"

var (
	// profileOption matches the option and the next word, whatever quotes, commas and line breaks are between them.
	profileOption = lazy.Pattern(profileOptionName + `[\s\p{Zs}"'=,\\\x60]*([^\s"',;)}\x60\]]*)`)
	// variableAhead matches the start of a variable in any language, such as "${{ env.P }}", with its name
	// in one of two groups. Only a workflow's may have a hyphen, which in a shell starts a default.
	variableAhead = lazy.Pattern(`^[$%{(. ]*(?:(?:github\.event\.)?(?:inputs|matrix)\.([\w-]+)|(?:\w+[.:])?(\w+))`)
	// redirection matches a pipe, or output that goes to a file.
	redirection = lazy.Pattern(`\s\|\s|\s>>?\s*[^&\s]`)
	// proseBefore matches the start of a line that has a comment open, or is a step's name.
	proseBefore = lazy.Pattern(`^\s*(#|//|\* )|^\W*(name|desc|description):|\s(#|//)[^"']*$`)
	// printBefore matches the start of a line that prints what follows.
	printBefore = lazy.Pattern(`\b(echo|print\w*|console\.\w+)[ (][^;&|]*$`)
)

// A Stray is a profile that cannot be tied to a call.
type Stray struct {
	Text string
	Span source.Span
	// Variable is the folded name of the variable that it is given to, or "" if it follows the option itself.
	Variable string
}

// StrayProfiles returns the profiles in a caller that some call may get, and that are not the Profile of one of
// its Calls: the word after any other --automation-profile, and the values of a variable that is given as one.
func (s Scan) StrayProfiles(path, text string) (strays []Stray) {
	if !strings.Contains(text, profileOptionName) || IsDocument(path, text) {
		return nil
	}
	mayGetMore := s.MayGetMore()
	var checked []int // where the profile of each call starts
	for _, call := range s.Calls {
		if call.Profile != nil {
			checked = append(checked, call.Profile.Span.Start)
		}
	}
	slices.Sort(checked)
	var variables []string
	for _, match := range profileOption().FindAllStringSubmatchIndex(text, -1) {
		profile := Stray{Text: text[match[2]:match[3]], Span: source.Span{Start: match[0], End: match[1]}}
		if !isInCode(text, profile.Span) {
			continue
		}
		variable := variableAhead().FindStringSubmatch(text[match[2]:])
		if variable != nil && !IsBuiltInProfile(profile.Text) {
			variables = append(variables, cmp.Or(variable[1], variable[2]))
		}
		next, _ := slices.BinarySearch(checked, profile.Span.Start)
		isChecked := next < len(checked) && checked[next] <= profile.Span.End
		// After the option in quotes of its own, any word is code. Elsewhere it may be a usage text.
		isQuoted := strings.IndexAny(profile.Span.In(text), `"'`) == len(profileOptionName)
		mayBeProfile := isQuoted || format.IsNamespaced(profile.Text) || strings.ContainsAny(profile.Text, "${%")
		if !isChecked && (IsBuiltInProfile(profile.Text) || mayGetMore && mayBeProfile) {
			strays = append(strays, profile)
		}
	}
	if variables == nil {
		return strays
	}
	return append(strays, profilesIn(text, variables)...)
}

// MayGetMore reports whether some call of the caller may get words that are not known.
func (s Scan) MayGetMore() bool {
	isOpen := func(call Call) bool { return call.Open }
	return len(s.Unchecked)+len(s.Notes) > 0 || slices.ContainsFunc(s.Calls, isOpen)
}

// IsBuiltInProfile reports whether a word names a profile that needs no file.
func IsBuiltInProfile(name string) bool {
	_, isBuiltIn := format.AutomationProfile.Choice(name)
	return isBuiltIn
}

// IsDocument reports whether a file is for people to read, so that a call in it is an example that does not run.
func IsDocument(path, text string) bool {
	language := languageOf(filepath.ToSlash(path), text)
	return slices.Contains(markdownLanguages, language) || slices.Contains(proseLanguages, language)
}

// isInCode reports whether a span is neither in prose nor only printed.
func isInCode(text string, span source.Span) bool {
	before := text[max(span.Start-nearby, 0):span.Start]
	before = before[source.LineStart(before, len(before)):]
	after := text[span.End:min(span.End+nearby, len(text))]
	isPassedOn := strings.Contains(before, "$(") || redirection().MatchString(after[:source.LineEnd(after, 0)])
	isPrinted := printBefore().MatchString(before) && !isPassedOn
	return !isPrinted && !proseBefore().MatchString(before)
}
