package git

import (
	"errors"
	"fmt"
	"strings"

	"github.com/cleveragents/actionlint/internal/project/view"
)

// checkout knows the files that the working tree does not hold as git stores them: those that go
// through a filter, and those that a sparse checkout leaves out. Only git's index can say whether they changed.
type checkout struct {
	// Repository has the filters turned off, since each names a program.
	Repository
	// unlike has each such file, with the error for reading an older version of it.
	unlike map[string]error
}

func (r Repository) readCheckout() (*checkout, error) {
	c := &checkout{Repository: r, unlike: map[string]error{}}
	keys, err := r.run("", "config", "-z", "--name-only", "--get-regexp",
		`^(core\.sparsecheckout|filter\..+\.(clean|smudge|process))$`)
	if errors.Is(err, errNo) {
		return c, nil
	}
	seen := map[string]bool{}
	for _, key := range fields(keys) {
		section := key[:strings.LastIndexByte(key, '.')]
		if err != nil || seen[section] {
			continue
		}
		seen[section] = true
		if filter, isFilter := strings.CutPrefix(section, "filter."); isFilter {
			err = c.addFiltered(filter)
		} else {
			err = c.addLeftOut()
		}
	}
	return c, err
}

func (c *checkout) addFiltered(filter string) error {
	if strings.Contains(filter, "=") { // git's -c cannot name it
		return fmt.Errorf("the git filter '%s' cannot be turned off. Give it a name with no '='", filter)
	}
	for _, setting := range []string{"clean=", "smudge=", "process=", "required=false"} {
		c.settings = append(c.settings, "filter."+filter+"."+setting)
	}
	paths, err := c.paths("", "ls-files", "-z", "--", ":(attr:filter="+filter+")")
	unreadable := fmt.Errorf("git stores it through the filter '%s', which actionlint does not run. "+
		"Take the file out of the filter in .gitattributes", filter)
	for _, path := range paths {
		c.unlike[path] = unreadable
	}
	return err
}

func (c *checkout) addLeftOut() error {
	output, err := c.run("", "ls-files", "-z", "-t")
	for _, record := range fields(output) {
		if path, isSkipped := strings.CutPrefix(record, "S "); isSkipped {
			c.unlike[c.absolute(path)] = view.LeftOutError{}
		}
	}
	return err
}

// since returns each of the files, with its error if it has changed since a commit, and nil if not.
func (c *checkout) since(commit string) (map[string]error, error) {
	if len(c.unlike) == 0 {
		return nil, nil
	}
	files := make(map[string]error, len(c.unlike))
	for path := range c.unlike {
		files[path] = nil
	}
	changed, err := c.paths("", "diff-index", "-z", "--name-only", "--ignore-submodules", commit, "--")
	for _, path := range changed {
		if cause := c.unlike[path]; cause != nil {
			files[path] = cause
		}
	}
	return files, err
}
