package cli

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/cleveragents/actionlint/internal/action/marked"
)

// BenchmarkFolder lints the folder in $CORPUS, such as one from testdata/conformance/corpus.py, for a profile.
func BenchmarkFolder(b *testing.B) {
	folder := cmp.Or(os.Getenv("CORPUS"), filepath.Join(marked.Root(), "examples"))
	for b.Loop() {
		if code := Main([]string{"--fail-on", "never", folder}, nil, io.Discard, io.Discard); code != exitClean {
			b.Fatalf("exit code %d", code)
		}
	}
}
