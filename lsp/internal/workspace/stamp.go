package workspace

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/cleveragents/actionlint/internal/project/config"
)

// stamp tells whether a file has changed, without reading it. The zero stamp is that of a missing file.
type stamp struct {
	exists         bool
	mode           fs.FileMode
	size, modified int64
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{true, info.Mode(), info.Size(), info.ModTime().UnixNano()}
}

// stamps are those of several files, by path.
type stamps map[string]stamp

// governing are the files of a folder that decide how the files below it are linted.
var governing = [...]string{config.FileName, ".gitignore", filepath.Join(".git", "info", "exclude")}

// addAbove stamps what governs the file at path, whether it exists or not.
func (s stamps) addAbove(path string) {
	for folder := filepath.Dir(path); folder != path; path, folder = folder, filepath.Dir(folder) {
		for _, name := range governing {
			file := filepath.Join(folder, name)
			if _, known := s[file]; !known {
				s[file] = stampOf(file)
			}
		}
	}
}

// differ reports whether one of the files has changed. now saves looking twice at one that several buffers share.
func (s stamps) differ(now stamps) bool {
	for path, was := range s {
		if _, known := now[path]; !known {
			now[path] = stampOf(path)
		}
		if now[path] != was {
			return true
		}
	}
	return false
}
