package workspace

import (
	"net/url"
	"path"
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/project/view"
)

// FileURI returns the URI of an absolute path.
func FileURI(path string) string { return uriOf(view.Host, path) }

// pathOf returns the absolute path that a URI names, or "" if it names no local file.
func pathOf(system view.System, uri string) string {
	scheme, rest, _ := strings.Cut(uri, ":")
	if !strings.EqualFold(scheme, "file") {
		return ""
	}
	// net/url refuses what some clients leave unescaped, such as a lone % or a space in a host.
	if decoded, err := url.PathUnescape(rest); err == nil {
		rest = decoded
	}
	if system == view.Windows {
		rest = strings.ReplaceAll(rest, `\`, "/")
	}
	server := ""
	if after, found := strings.CutPrefix(rest, "//"); found {
		server, _, _ = strings.Cut(after, "/")
		rest = after[len(server):]
	}
	if strings.EqualFold(server, "localhost") {
		server = ""
	}
	if system == view.Windows {
		return windowsPath(server, rest)
	}
	if server != "" || !strings.HasPrefix(rest, "/") {
		return ""
	}
	return path.Clean(rest)
}

func windowsPath(server, rest string) string {
	if hasDrive(server) { // file://C:/dir
		rest = server + rest
		server = ""
	}
	switch local := strings.TrimPrefix(rest, "/"); {
	case server != "":
		rest = "//" + server + path.Clean("/"+rest)
	case hasDrive(local):
		rest = strings.ToUpper(local[:2]) + path.Clean("/"+local[2:])
	case strings.HasPrefix(rest, "//"): // file:////server/share
		rest = "/" + path.Clean(rest)
	default:
		return ""
	}
	return strings.ReplaceAll(rest, "/", `\`)
}

func hasDrive(path string) bool {
	if len(path) < 2 || path[1] != ':' {
		return false
	}
	letter := unicode.ToLower(rune(path[0]))
	return 'a' <= letter && letter <= 'z'
}

// uriOf returns the URI of an absolute path.
func uriOf(system view.System, path string) string {
	uri := url.URL{Scheme: "file", Path: path}
	if system == view.Windows {
		uri.Path = strings.ReplaceAll(path, `\`, "/")
		if share, isShare := strings.CutPrefix(uri.Path, "//"); isShare {
			uri.Host, uri.Path, _ = strings.Cut(share, "/")
		}
		uri.Path = "/" + uri.Path
	}
	return uri.String()
}
