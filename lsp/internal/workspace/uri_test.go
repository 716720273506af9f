package workspace

import (
	"testing"

	"github.com/cleveragents/actionlint/internal/project/view"
)

func TestPathOf(t *testing.T) {
	for _, c := range []struct {
		on        view.System
		uri, path string
	}{
		{"linux", "file:///a/b%20c/%C3%A9+.yaml", "/a/b c/é+.yaml"},
		{"linux", "FILE://localhost/a/../b/", "/b"},
		{"linux", "file:/a/b", "/a/b"},
		{"linux", "file:///100%/a b", "/100%/a b"},
		{"linux", `file:///a\b`, `/a\b`},
		{"linux", "file://server/share", ""},
		{"linux", "file://", ""},
		{"linux", "untitled:Untitled-1", ""},
		{"darwin", "file:///Users/me/Caf%C3%A9", "/Users/me/Café"},
		{"windows", "file:///c%3A/Users/me/a%20b.yaml", `C:\Users\me\a b.yaml`},
		{"windows", "file:///C:/", `C:\`},
		{"windows", "file:///c:", `C:\`},
		{"windows", "file://C:/a", `C:\a`},
		{"windows", `file:///C:\a\b`, `C:\a\b`},
		{"windows", "file://wsl%24/Ubuntu/a", `\\wsl$\Ubuntu\a`},
		{"windows", "file:////server/share/a", `\\server\share\a`},
		{"windows", "file:///a/b", ""},
	} {
		if got := pathOf(c.on, c.uri); got != c.path {
			t.Errorf("%s: %s is %q, want %q", c.on, c.uri, got, c.path)
		}
	}
}

func TestURIOf(t *testing.T) {
	for _, c := range []struct {
		on        view.System
		path, uri string
	}{
		{"linux", "/a b/#1?%é.yaml", "file:///a%20b/%231%3F%25%C3%A9.yaml"},
		{"darwin", "/Users/me/a.yaml", "file:///Users/me/a.yaml"},
		{"windows", `C:\a b\c.yaml`, "file:///C:/a%20b/c.yaml"},
		{"windows", `\\server\share\a.yaml`, "file://server/share/a.yaml"},
	} {
		if got := uriOf(c.on, c.path); got != c.uri || pathOf(c.on, got) != c.path {
			t.Errorf("%s: %s is %s and then %s, want %s", c.on, c.path, got, pathOf(c.on, got), c.uri)
		}
	}
}
