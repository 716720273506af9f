package calls

import (
	"path/filepath"
	"regexp"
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
	// variableAhead matches the start of a variable in any language, such as "${{ env.P }}", with its name.
	variableAhead = lazy.Pattern(`^[$%{( ]*(?:\w+[.:])?(\w+)`)
	// assignment matches a word that is given to a name, as in P=ci, P ?= ci, "P": "ci" or ${P:-ci}.
	assignment = lazy.Pattern(`(\w+)["']?[ \t]*[:?]?[=:]-?[ \t[]*["']?([\w/-]+)`)
	// redirection matches a pipe, or output that goes to a file.
	redirection = lazy.Pattern(`\s\|\s|\s>>?\s*[^&\s]`)
	// proseBefore matches the start of a line that has a comment open, or is a step's name.
	proseBefore = lazy.Pattern(`^\s*(#|//|\* )|^\W*(name|desc|description):|\s(#|//)[^"']*$`)
	// printBefore matches the start of a line that prints what follows.
	printBefore = lazy.Pattern(`\b(echo|print\w*|console\.\w+)[ (][^;&|]*$`)
)

// StrayProfiles returns the profiles in a caller that some call may get, and that are not the Profile of one of
// its Calls: the word after any other --automation-profile, and the values of a variable that is given as one.
func (s Scan) StrayProfiles(path, text string) (strays []Name) {
	if !strings.Contains(text, profileOptionName) || IsDocument(path, text) {
		return nil
	}
	mayGetMore := len(s.Unchecked)+len(s.Notes) > 0
	var checked []int // where the profile of each call starts
	for _, call := range s.Calls {
		mayGetMore = mayGetMore || call.Open
		if call.Profile != nil {
			checked = append(checked, call.Profile.Span.Start)
		}
	}
	slices.Sort(checked)
	variables := map[string]bool{}
	for _, match := range matchesInCode(profileOption(), text) {
		profile := lastGroup(text, match)
		variable := variableAhead().FindStringSubmatch(text[match[2]:])
		if variable != nil && !isBuiltInProfile(profile.Text) {
			variables[variable[1]] = true
		}
		next, _ := slices.BinarySearch(checked, profile.Span.Start)
		isChecked := next < len(checked) && checked[next] <= profile.Span.End
		// After the option in quotes of its own, any word is code. Elsewhere it may be a usage text.
		isQuoted := strings.IndexAny(profile.Span.In(text), `"'`) == len(profileOptionName)
		mayBeProfile := isQuoted || format.IsNamespaced(profile.Text) || strings.ContainsAny(profile.Text, "${%")
		if !isChecked && (isBuiltInProfile(profile.Text) || mayGetMore && mayBeProfile) {
			strays = append(strays, profile)
		}
	}
	for _, match := range matchesInCode(assignment(), text) {
		value := lastGroup(text, match)
		if variables[text[match[2]:match[3]]] && (isBuiltInProfile(value.Text) || format.IsNamespaced(value.Text)) {
			strays = append(strays, value)
		}
	}
	return strays
}

func isBuiltInProfile(name string) bool {
	return slices.Contains(format.AutomationProfile.Values(), name)
}

// IsDocument reports whether a file is for people to read, so that a call in it is an example that does not run.
func IsDocument(path, text string) bool {
	language := languageOf(filepath.ToSlash(path), text)
	return slices.Contains(markdownLanguages, language) || slices.Contains(proseLanguages, language)
}

// matchesInCode returns the matches that are neither in prose nor only printed.
func matchesInCode(pattern *regexp.Regexp, text string) [][]int {
	return slices.DeleteFunc(pattern.FindAllStringSubmatchIndex(text, -1), func(match []int) bool {
		before := text[max(match[0]-nearby, 0):match[0]]
		before = before[source.LineStart(before, len(before)):]
		after := text[match[1]:min(match[1]+nearby, len(text))]
		isPassedOn := strings.Contains(before, "$(") || redirection().MatchString(after[:source.LineEnd(after, 0)])
		return proseBefore().MatchString(before) || printBefore().MatchString(before) && !isPassedOn
	})
}

// lastGroup returns the text of a match's last group, with the span of the whole match.
func lastGroup(text string, match []int) Name {
	group := match[len(match)-2:]
	return Name{Text: text[group[0]:group[1]], Span: source.Span{Start: match[0], End: match[1]}}
}
