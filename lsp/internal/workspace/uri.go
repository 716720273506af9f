package workspace

import (
	"net/url"
	"path"
	"runtime"
	"strings"
)

// system is a GOOS. Its methods handle paths as that system does, so that tests can cover every system.
type system string

const host = system(runtime.GOOS)

// pathOf returns the absolute path that a URI names, or "" if it names no local file.
func (s system) pathOf(uri string) string {
	scheme, rest, _ := strings.Cut(uri, ":")
	if !strings.EqualFold(scheme, "file") {
		return ""
	}
	// net/url refuses what some clients leave unescaped, such as a lone % or a space in a host.
	if decoded, err := url.PathUnescape(rest); err == nil {
		rest = decoded
	}
	if s == "windows" {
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
	if s == "windows" {
		return windowsPath(server, rest)
	}
	if server != "" || !strings.HasPrefix(rest, "/") {
		return ""
	}
	return path.Clean(rest)
}

func windowsPath(server, rest string) string {
	if hasDrive(server) { // file://C:/dir
		server, rest = "", server+rest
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
	return len(path) >= 2 && path[1] == ':' && 'a' <= path[0]|0x20 && path[0]|0x20 <= 'z'
}

// uriOf returns the URI of an absolute path.
func (s system) uriOf(path string) string {
	uri := url.URL{Scheme: "file", Path: path}
	if s == "windows" {
		uri.Path = strings.ReplaceAll(path, `\`, "/")
		if share, isShare := strings.CutPrefix(uri.Path, "//"); isShare {
			uri.Host, uri.Path, _ = strings.Cut(share, "/")
		}
		uri.Path = "/" + uri.Path
	}
	return uri.String()
}
