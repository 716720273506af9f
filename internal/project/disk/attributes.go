//go:build linux || darwin

package disk

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/sys/unix"
)

// keepAttributes gives the file at path the extended attributes of the original, and no others:
// a new file inherits its folder's default ACL, which the original may not have.
func keepAttributes(path, original string) error {
	wanted, err := attributesOf(original)
	if err != nil {
		return err
	}
	inherited, err := attributesOf(path)
	if err != nil {
		return err
	}
	for name := range inherited {
		if _, keep := wanted[name]; !keep {
			if err := attributeError(name, unix.Removexattr(path, name)); err != nil {
				return err
			}
		}
	}
	for name, value := range wanted {
		if err := attributeError(name, unix.Setxattr(path, name, []byte(value), 0)); err != nil {
			return err
		}
	}
	return nil
}

// attributeError ignores a failure on the labels that the system manages, which users may not be allowed to set.
func attributeError(name string, err error) error {
	if err == nil || strings.HasPrefix(name, "security.") || strings.HasPrefix(name, "com.apple.") {
		return nil
	}
	return fmt.Errorf("its extended attribute %s cannot be kept (%w)", name, err)
}

func attributesOf(path string) (map[string]string, error) {
	names, err := readSized(func(buffer []byte) (int, error) { return unix.Listxattr(path, buffer) })
	if errors.Is(err, errors.ErrUnsupported) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("its extended attributes cannot be read (%w)", err)
	}
	attributes := map[string]string{}
	for name := range strings.SplitSeq(names, "\x00") {
		if name == "" || name == "security.ima" || name == "security.evm" { // these sign the old content
			continue
		}
		value, err := readSized(func(buffer []byte) (int, error) { return unix.Getxattr(path, name, buffer) })
		if err == nil {
			attributes[name] = value
		} else if err := attributeError(name, err); err != nil {
			return nil, err
		}
	}
	return attributes, nil
}

// readSized makes a system call that returns the size it needs when it is given no buffer.
func readSized(call func(buffer []byte) (int, error)) (string, error) {
	size, err := call(nil)
	if err != nil || size == 0 {
		return "", err
	}
	buffer := make([]byte, size)
	size, err = call(buffer)
	if err != nil {
		return "", err
	}
	return string(buffer[:size]), nil
}
