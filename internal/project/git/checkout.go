package git

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/project/view"
)

// checkout knows the files that the working tree does not hold as git stores them: those that go
// through a filter, and those that a sparse checkout leaves out. Only git's index can say whether they changed.
type checkout struct {
	// Repository has the filters turned off, since each names a program.
	Repository
	filters []string
	// leftOut has the files of the index that are not checked out, each with a [view.LeftOutError].
	leftOut map[string]error
	// filtered has those that go through one of the filters, each with the error for reading an older version.
	filtered map[string]error
}

func (r Repository) readCheckout() (*checkout, error) {
	c := &checkout{Repository: r, leftOut: map[string]error{}}
	keys, err := r.run("", "config", "-z", "--name-only", "--get-regexp",
		`^(core\.sparsecheckout|filter\..+\.(clean|smudge|process))$`)
	if err != nil && !saidNo(err) {
		return nil, err
	}
	isSparse := false
	for _, key := range fields(keys) {
		filter, isFilter := strings.CutPrefix(key[:strings.LastIndexByte(key, '.')], "filter.")
		if !isFilter {
			isSparse = true
		} else if err := c.turnOff(filter); err != nil {
			return nil, err
		}
	}
	if err := c.findFiltered(); err != nil || !isSparse {
		return c, err
	}
	files, _, err := c.NotCheckedOut()
	for _, path := range files {
		c.leftOut[path] = view.LeftOutError{}
	}
	return c, err
}

func (c *checkout) turnOff(filter string) error {
	if strings.Contains(filter, "=") { // git's -c cannot name it
		return fmt.Errorf("the git filter '%s' cannot be turned off. Give it a name with no '='", filter)
	}
	if !slices.Contains(c.filters, filter) {
		c.filters = append(c.filters, filter)
		for _, setting := range []string{"clean=", "smudge=", "process=", "required=false"} {
			c.settings = append(c.settings, "filter."+filter+"."+setting)
		}
	}
	return nil
}

// NotCheckedOut returns the files that a sparse checkout lacks, and the submodules that are empty.
func (r Repository) NotCheckedOut() (files, submodules []string, err error) {
	output, err := r.run("", "ls-files", "-z", "-t", "--stage")
	for _, record := range fields(output) {
		details, name, _ := strings.Cut(record, "\t")
		path := r.absolute(name)
		// Anyone can set that flag on a file that is there, and then edit it.
		if strings.HasPrefix(details, "S ") && !view.Exists(r.working, path) {
			files = append(files, path)
		}
		if strings.Contains(details, " 160000 ") && !view.Exists(r.working, filepath.Join(path, ".git")) {
			submodules = append(submodules, path)
		}
	}
	return files, submodules, err
}

// Submodules returns the folders that .gitmodules names, whether or not they are checked out.
func (r Repository) Submodules() (folders []string) {
	if !view.Exists(r.working, r.absolute(".gitmodules")) {
		return nil
	}
	const pathKeys = `^submodule\..*\.path$`
	output, _ := r.run("", "config", "-z", "--file", ".gitmodules", "--get-regexp", pathKeys) // it may name none
	for _, record := range fields(output) {
		_, name, _ := strings.Cut(record, "\n")
		folders = append(folders, r.absolute(name))
	}
	return folders
}

func (c *checkout) findFiltered() error {
	if len(c.filters) == 0 {
		return nil
	}
	// A pathspec cannot name every filter, so this one takes the files that have any.
	names, err := c.run("", "ls-files", "-z", "--", ":(exclude,attr:!filter)")
	if err == nil {
		c.filtered, err = c.filteredAmong(names)
	}
	return err
}

// filteredAmong is findFiltered for some files, whose names each end in a NUL.
func (c *checkout) filteredAmong(names string) (map[string]error, error) {
	files := map[string]error{}
	if names == "" {
		return files, nil
	}
	output, err := c.run(names, "check-attr", "-z", "--stdin", "filter")
	for record := range slices.Chunk(strings.Split(output, "\x00"), 3) { // a file, "filter" and its value
		if len(record) == 3 && slices.Contains(c.filters, record[2]) {
			files[c.absolute(record[0])] = fmt.Errorf("git stores it through the filter '%s', which actionlint "+
				"does not run. Take the file out of the filter in .gitattributes", record[2])
		}
	}
	return files, err
}

// deletedFiltered returns the filtered files that a commit has and the index lacks. Only today's attributes
// can say which those are. If they have changed it returns none, or a change could make any old file unreadable.
func (c *checkout) deletedFiltered(commit string) (map[string]error, error) {
	if len(c.filters) == 0 {
		return map[string]error{}, nil
	}
	deleted, err := c.run("", "diff-index", "-z", "--name-only", "--cached", "--diff-filter=D", commit, "--")
	files, attributesErr := c.filteredAmong(deleted)
	if len(files) == 0 {
		return files, cmp.Or(err, attributesErr)
	}
	// On some systems git finds the file in any letter case.
	changed, err := c.line("diff-index", "--name-only", commit, "--", ":(glob,icase)**/.gitattributes")
	if changed != "" {
		clear(files)
	}
	return files, err
}

// since returns each file that is filtered or left out. One that has changed since a commit
// has the error for reading its old version, and the others have nil.
func (c *checkout) since(commit string) (map[string]error, error) {
	causes, err := c.deletedFiltered(commit)
	maps.Copy(causes, c.filtered)
	maps.Copy(causes, c.leftOut)
	if err != nil || len(causes) == 0 {
		return nil, err
	}
	files := make(map[string]error, len(causes))
	for path := range causes {
		files[path] = nil
	}
	changed, err := c.paths("", "diff-index", "-z", "--name-only", "--ignore-submodules", commit, "--")
	for _, path := range changed {
		if cause := causes[path]; cause != nil {
			files[path] = cause
		}
	}
	return files, err
}

// LeftOut returns how many files a sparse checkout lacks, and those that were added since a commit, which no view has.
func (c *Commits) LeftOut(since string) (count int, added []string, err error) {
	checkout, err := c.checkout()
	if err != nil || len(checkout.leftOut) == 0 {
		return 0, nil, err
	}
	added, err = checkout.paths("", "diff-index", "-z", "--name-only", "--cached", "--diff-filter=A", since, "--")
	added = slices.DeleteFunc(added, func(path string) bool { return checkout.leftOut[path] == nil })
	return len(checkout.leftOut), added, err
}
