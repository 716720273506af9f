package view

import "testing"

func TestHolds(t *testing.T) {
	for _, c := range []struct {
		on           System
		folder, path string
		want         bool
	}{
		{"linux", "/a", "/a/b", true},
		{"linux", "/a", "/a", true},
		{"linux", "/", "/a", true},
		{"linux", "/a", "/ab", false},
		{"linux", "/a", "/A/b", false},
		{"darwin", "/Caf\u00e9", "/cafe\u0301/a", true},
		{"windows", `C:\Work`, `c:\work\a`, true},
		{"windows", `C:\`, `C:\a`, true},
		{"windows", `C:\a`, `D:\a\b`, false},
	} {
		if got := c.on.Holds(c.folder, c.path); got != c.want {
			t.Errorf("%s: %s holds %s: got %v", c.on, c.folder, c.path, got)
		}
	}
}
