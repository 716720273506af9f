package compat

import (
	"slices"
	"strings"
	"testing"
)

const absent = ""

// TestEachKeyOfAProfile tries every pair of values, with each side at the top and under safety.
func TestEachKeyOfAProfile(t *testing.T) {
	for _, test := range []struct {
		keys string
		// ranks go from strict to loose. The values of one rank mean the same.
		ranks [][]string
	}{
		{
			`decompose_task create_tool select_tool edit_code execute_command create_file delete_content
			access_network install_dependency modify_config approve_plan`,
			[][]string{{"1", "1.0"}, {"0.5", "'0.5'"}, {"0.0", absent}},
		},
		{"require_sandbox require_checkpoints", [][]string{{"true", "'yes'", absent}, {"false", "0", "null"}}},
		{"require_human_approval", [][]string{{"true", "on"}, {"false", absent}}},
		{"allow_unsafe_tools", [][]string{{"false", absent}, {"true", "'true'", "1"}}},
		{"max_cost_per_plan max_total_cost", [][]string{{"0"}, {"5", "5.0"}, {"5.5"}, {"null", ".inf", absent}}},
		{"max_retries_per_step", [][]string{{"0"}, {"3", absent}, {"4"}, {"null"}}},
		{"allowed_skill_categories", [][]string{{"[a]"}, {"[a, b]", "[b, a]"}, {"[]", "null", absent}}},
	} {
		for key := range strings.FieldsSeq(test.keys) {
			spellings := each(test.ranks, func(values []string) []string { return atBothPlaces(key, values) })
			var rows []row
			for i, rank := range spellings {
				for _, before := range rank {
					for _, after := range slices.Concat(spellings[:i+1]...) {
						rows = append(rows, row{before, after, nil})
					}
					for _, after := range slices.Concat(spellings[i+1:]...) {
						rows = append(rows, row{before, after, is("'" + key + "'")})
					}
				}
			}
			checkDocuments(t, Profiles, Loosened, rows)
		}
	}
}

func atBothPlaces(key string, values []string) (texts []string) {
	for _, value := range values {
		if value == absent {
			texts = append(texts, "")
		} else {
			texts = append(texts, key+": "+value, "safety: {"+key+": "+value+"}")
		}
	}
	return texts
}

func TestLoosenedProfiles(t *testing.T) {
	checkDocuments(t, Profiles, Loosened, []row{
		{"edit_code: 1.0", "edit_code: 0.2", is("0.2 => 'edit_code' changed from 1.0 to 0.2, so a person approves less")},
		{"", "safety: {require_sandbox: no}", is("no => from true to false")},
		{"allowed_skill_categories: [a, b]", "allowed_skill_categories: [c]", is("[c] => now allows 'c'")},
		{"require_sandbox: true", "require_sandbox: true\nsafety: {require_sandbox: false}", is("false => 'require_sandbox'")},
		{"safety: {require_sandbox: true}", "require_sandbox: false\nsafety: {require_sandbox: true}", is("false => 'require_sandbox'")},
		{"edit_code: 0.5\nsafety: {edit_code: 0.9}", "edit_code: 0.6\nsafety: {edit_code: 0.1}", is("0.1 => from 0.9 to 0.1")},
		{"edit_code: true", "edit_code: false", is("false => 'edit_code'")},
		{"", "require_sandbox: true\nrequire_sandbox: false", is("false => 'require_sandbox'")},
		{"", "lax: &lax {allow_unsafe_tools: true}\nsafety: {<<: *lax}", is("'allow_unsafe_tools'")},
		{"safety: {require_human_approval: true}", "safety: strict", is("'require_human_approval'")},
		{"edit_code: often\nmax_total_cost: ${MAX}", "edit_code: often\nmax_total_cost: ${MAX}\nrequire_sandbox: false", is("'require_sandbox'")},
		{"edit_code: often", "edit_code: 0", nil},
		{"edit_code: [", "edit_code: 0", nil},
		{"description: A", "description: B\nnotes: {require_sandbox: false}", nil},
	})
}

func TestProfilesThatCannotBeCompared(t *testing.T) {
	checkDocuments(t, Profiles, Unchecked, []row{
		{"", "require_sandbox: ${BOX}", is("${BOX} => without a value for 'BOX'")},
		{"", "safety: {allow_unsafe_tools: '${U}'}", is("'${U}' => 'U'")},
		{"edit_code: ${E}", "edit_code: 0.5", is("0.5 => 'E'")},
		{"edit_code: ${E}", "edit_code: 1", nil},
		{"max_total_cost: 5", "max_total_cost: ${MAX}", is("${MAX} => 'MAX'")},
		{"", "max_total_cost: ${MAX}", nil},
		{"allowed_skill_categories: [a]", "allowed_skill_categories: [a, '${C}']", is("'C'")},
		{"allowed_skill_categories: ${C}", "allowed_skill_categories: []", is("[] => 'C'")},
		{"edit_code: 1", "edit_code: often", is("often => cannot be read")},
		{"max_total_cost: 5", "max_total_cost: -1", is("-1 => cannot be read")},
		{"max_total_cost: 5", "max_total_cost: .nan", is(".nan => cannot be read")},
		{"allowed_skill_categories: [a]", "allowed_skill_categories: a", is("a => cannot be read")},
		{"edit_code: 1", "edit_code: [", is("no longer parses")},
	})
}

func TestEditsOfAProfile(t *testing.T) {
	before := load("name: a/p\ndescription: Slow\nedit_code: 0.5\nrequire_sandbox: true\nmax_total_cost: 5")
	after := load("name: a/p\ndescription: Safe\nsafety: {edit_code: 1, max_total_cost: 5.0}")
	want := []string{"safety.edit_code: 0.5 -> 1", "description: Slow -> Safe"}
	if got := each(Profiles(before, after), summaryOf); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if edits := Profiles(nil, load("name: a/p\nrequire_sandbox: false")); len(edits) != 2 || concernsOf(edits) != nil {
		t.Errorf("got %+v for a new profile, want its two keys and no concern", edits)
	}
}
