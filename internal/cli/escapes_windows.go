package cli

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes asks the console to interpret ANSI escapes, which an old one cannot.
func enableEscapes(console *os.File) bool {
	handle := windows.Handle(console.Fd())
	var mode uint32
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
