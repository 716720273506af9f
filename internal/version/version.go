// Package version says which build of actionlint this is.
package version

import (
	"runtime/debug"
	"strings"
)

// stamped is set for a release, with -ldflags "-X github.com/cleveragents/actionlint/internal/version.stamped=1.2.3".
var stamped string

// String returns the release's version, else the module's, else "devel".
func String() string {
	if stamped != "" {
		return stamped
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "devel"
}
