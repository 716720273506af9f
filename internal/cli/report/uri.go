package report

import (
	"net/url"
	"strings"
)

// uriOf returns a path as a URI reference. The separator says whether it is a Windows path,
// the only kind that can still be absolute here.
func uriOf(path string, separator rune) (uri string, isRelative bool) {
	if separator == '\\' {
		path = strings.ReplaceAll(path, `\`, "/")
		if strings.HasPrefix(path, "//") {
			return "file:" + percentEncode(path), false
		}
		if len(path) > 1 && path[1] == ':' {
			return "file:///" + path[:2] + percentEncode(path[2:]), false
		}
	}
	return percentEncode(path), true
}

// percentEncode keeps only slashes and what RFC 3986 calls unreserved. A colon could read as a scheme.
func percentEncode(path string) string { return queryToPath.Replace(url.QueryEscape(path)) }

var queryToPath = strings.NewReplacer("+", "%20", "%2F", "/")
