package catalogue

import (
	"html"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	renderer "github.com/yuin/goldmark/v2/renderer/html"

	"github.com/cleveragents/actionlint/schema"
)

var tag = regexp.MustCompile(`<[^>]*>`)

// rendered returns the tags and the text of the page for an action that has the given text wherever it can.
func rendered(t *testing.T, text string) (tags []string, shown string) {
	t.Helper()
	action := &schema.Action{
		Name: schema.Name{Namespace: "a", Name: "b"}, Description: text, LongDescription: text, DefinitionOfDone: text,
		AutomationProfile: text, Invariants: []string{text},
		Arguments: []schema.Argument{{Name: "c", Type: schema.String, Description: text, Default: text, ValidationPattern: text}},
	}
	var page strings.Builder
	markdown := []byte(Page([]*schema.Action{action}))
	document := parser.New(parser.WithExtensions(extension.NewGFMParser())).Parse(markdown)
	if err := renderer.New(renderer.WithUnsafe(), renderer.WithExtensions(extension.NewGFMHTMLRenderer())).Render(&page, markdown, document); err != nil {
		t.Fatal(err)
	}
	tags = slices.DeleteFunc(tag.FindAllString(page.String(), -1), func(tag string) bool { return tag == "<p>" || tag == "</p>" || tag == "<br>" })
	return tags, strings.Join(strings.Fields(html.UnescapeString(tag.ReplaceAllString(page.String(), " "))), " ")
}

func TestTextStaysText(t *testing.T) {
	const plain = "TEXT"
	wantTags, template := rendered(t, plain)
	parts := strings.Split("a;b_c;_;é; ;    ;\n;\n\n;|;\\;`;```;~~;*;**;# ;- ;+ ;---;===;:-:;1. ;2);[x] ;[a](b);![a](b);[a]: b;<b>;<!--;> ;&amp;$x$", ";")
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		text := ""
		for range 1 + random.IntN(6) {
			text += parts[random.IntN(len(parts))]
		}
		text = strings.TrimSpace(text)
		if text == "" {
			continue
		}
		want := strings.ReplaceAll(template, plain, strings.Join(strings.Fields(text), " "))
		if tags, shown := rendered(t, text); !slices.Equal(tags, wantTags) || shown != want {
			t.Fatalf("%q shows as\n%s\n%v", text, shown, tags)
		}
	}
}

func TestHeadingsThatCollideGetNumbers(t *testing.T) {
	ids := anchors{}
	var got []string
	for _, heading := range []string{"a/bc", "ab/c", "A/bc-1", "abc"} {
		got = append(got, ids.next(heading))
	}
	if want := []string{"abc", "abc-1", "abc-1-1", "abc-2"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAnAddressWithAnEscapeIsNoLink(t *testing.T) {
	for text, want := range map[string]string{
		"See https://a.test/b":           "See https://a.test/b",
		"https://www.a.test/?b=1&c=2":    `https\://www\.a.test/?b=1&amp;c=2`,
		"At https://a.test/done\n- Next": "At https\\://a.test/done\\\n\\- Next",
	} {
		if got := paragraphs(text); got != want {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestFencedCodeKeepsItsLines(t *testing.T) {
	got := paragraphs("Run\n```sh\nmake lint\nmake test\n```\n\n```a``` and\nmore")
	want := "Run\\\n'''sh\\\nmake lint\\\nmake test\\\n'''\n\n'''a''' and\nmore"
	if want = strings.ReplaceAll(want, "'", "\\`"); got != want {
		t.Errorf("got %q", got)
	}
}
