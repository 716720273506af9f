package report

import "testing"

func TestURIOf(t *testing.T) {
	for _, test := range []struct {
		path       string
		separator  rune
		uri        string
		isRelative bool
	}{
		{"actions/a-b_c~.yaml", '/', "actions/a-b_c~.yaml", true},
		{"a b/#1?%20+é.yaml", '/', "a%20b/%231%3F%2520%2B%C3%A9.yaml", true},
		{"c:/a\\b\n\xff", '/', "c%3A/a%5Cb%0A%FF", true},
		{`..\my actions\a.yaml`, '\\', "../my%20actions/a.yaml", true},
		{`D:\my actions\a.yaml`, '\\', "file:///D:/my%20actions/a.yaml", false},
		{`\\server\share\a#.yaml`, '\\', "file://server/share/a%23.yaml", false},
	} {
		if uri, isRelative := uriOf(test.path, test.separator); uri != test.uri || isRelative != test.isRelative {
			t.Errorf("uriOf(%q) = %q, %t; want %q, %t", test.path, uri, isRelative, test.uri, test.isRelative)
		}
	}
}
