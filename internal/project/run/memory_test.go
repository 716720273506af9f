package run

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/project/view"
)

// locked is a view in which a file whose text is "locked" cannot be read, nor a folder of that name.
type locked struct{ view.View }

func (l locked) Open(path string) (io.ReadCloser, error) {
	if view.Has(l.View, path, "locked") {
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrPermission}
	}
	return l.View.Open(path)
}

func (l locked) List(path string) ([]fs.DirEntry, error) {
	if filepath.Base(path) == "locked" {
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrPermission}
	}
	return l.View.List(path)
}

func inMemory(texts files, paths string) Options {
	root, _ := filepath.Abs("/nowhere")
	options := optionsFor(locked{view.Memory{Working: root, Files: texts}.View()})
	options.Paths = strings.Fields(paths)
	return options
}

func TestARunInMemory(t *testing.T) {
	const config = ".actionlint.yaml"
	old := action("readOnly: true")
	for name, c := range map[string]struct {
		files
		paths string
		set   func(*Options)
		want
	}{
		"a clean action": {files{"actions/a.yaml": action()}, ".", nil, want{}},
		"both stages": {
			files{"actions/a.yaml": old, "actions/b.yaml": action()}, "actions", nil,
			want{fails: "camel-case-key duplicate-name"},
		},
		"no action":      {files{"x.yaml": "a: 1"}, ".", nil, want{isIncomplete: true, says: []string{NoActions.Text}}},
		"a missing path": {files{"a.yaml": old}, "a.yaml b", nil, want{fails: "camel-case-key", isIncomplete: true}},
		"the nearest config": {
			files{config: "rules: {camel-case-key: off}", "a/a.yaml": old, "b/b.yaml": named("ops/b", "readOnly: true"), "b/" + config: ""},
			".", nil, want{fails: "camel-case-key", says: []string{"b/b.yaml"}, never: []string{"a/a.yaml"}},
		},
		"an unreadable action": {
			files{"actions/a.yaml": old, "actions/b.yaml": "locked"}, ".", nil,
			want{fails: "camel-case-key", isIncomplete: true, says: []string{"actions/b.yaml: permission denied"}},
		},
		"an unreadable config": {
			files{config: "locked", "actions/a.yaml": old}, ".", nil,
			want{fails: "camel-case-key", isIncomplete: true, says: []string{config, "permission denied"}},
		},
		"an unreadable base": {
			files{config: "extends: [base.yml]", "base.yml": "locked", "actions/a.yaml": action()}, "actions", nil,
			want{isIncomplete: true, says: []string{"'base.yml' cannot be read: permission denied"}},
		},
		"a caller outside the paths": {
			files{config: "callers: [run.sh]", "run.sh": "agents plan use ops/a --arg x=1", "actions/a.yaml": action()},
			"actions", nil, want{fails: "invalid-call"},
		},
		"a selection": {
			files{"actions/a.yaml": old, "actions/b.yaml": action()}, ".",
			func(o *Options) { o.Select = []string{"duplicate-name"} }, want{fails: "duplicate-name"},
		},
		"a buffer in its file's place": {
			files{"actions/a.yaml": action()}, "actions",
			func(o *Options) { o.Buffer = &Buffer{Path: filepath.FromSlash("actions/a.yaml"), Text: old} },
			want{fails: "camel-case-key"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			options := inMemory(c.files, c.paths)
			if c.set != nil {
				c.set(&options)
			}
			c.check(t, Run(context.Background(), options))
		})
	}
}

func TestAnUnreadableConfigStopsFixes(t *testing.T) {
	for config, want := range map[string]int{"": 1, "locked": 0} {
		options := inMemory(files{".actionlint.yaml": config, "a.yaml": action("readOnly: true")}, ".")
		options.Mode = Preview
		if rewrites := Run(context.Background(), options).Rewrites; len(rewrites) != want {
			t.Errorf("with the config %q, %d files would be fixed", config, len(rewrites))
		}
	}
}

func TestAnUnreadableFolderOfCallersIsReportedOnce(t *testing.T) {
	options := inMemory(files{"locked/run.sh": callsA, "actions/a.yaml": action()}, "actions")
	options.Finder.Callers = []string{"locked"}
	if failures := Run(context.Background(), options).Failures; len(failures) != 1 {
		t.Errorf("got the failures %v", failures)
	}
}

func TestEachFileOfABatchKeepsItsOwnTextAndError(t *testing.T) {
	count := 1
	for batchSize(count) < 2 {
		count *= 2
	}
	texts := files{}
	for i := range count {
		texts[fmt.Sprintf("actions/%05d.yaml", i)] = named(fmt.Sprint("ops/a", i))
	}
	texts["actions/00002.yaml"] = "locked"
	texts["actions/00003.yaml"] = action("readOnly: true")
	outcome := Run(context.Background(), inMemory(texts, "actions"))
	want{fails: "camel-case-key", isIncomplete: true, says: says("00002.yaml: permission denied", "00003.yaml:")}.check(t, outcome)
	if len(outcome.Files) != count-1 {
		t.Errorf("%d of %d files were linted", len(outcome.Files), count)
	}
}
