package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/cleveragents/actionlint/internal/cli/report"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/run"
)

// terminalWidth returns the width of the terminal that w is, or 0 if it is none.
func terminalWidth(w io.Writer) int {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return 0
	}
	const usual = 80
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return usual
}

// obeysEscapes reports whether w is a terminal that understands ANSI escapes.
func obeysEscapes(w io.Writer) bool {
	return terminalWidth(w) > 0 && os.Getenv("TERM") != "dumb" && enableEscapes(w.(*os.File))
}

func (a *app) style(w io.Writer) report.Style {
	color := a.color == "always"
	if a.color == "auto" {
		color = os.Getenv("NO_COLOR") == "" && obeysEscapes(w)
	}
	return report.Style{Color: color, Width: terminalWidth(w)}
}

// showProgress counts files on w once a run has taken the delay. The function that it returns erases the count.
func showProgress(w io.Writer, progress *run.Progress, delay time.Duration) (stop func()) {
	const erase, interval = "\r\x1b[K", 100 * time.Millisecond
	stopping := make(chan struct{})
	var showing sync.WaitGroup
	showing.Go(func() {
		isShown := false
		for wait := delay; ; wait = interval {
			select {
			case <-stopping:
				if isShown {
					_, _ = io.WriteString(w, erase)
				}
				return
			case <-time.After(wait):
			}
			status := "Looking for files…"
			if total := progress.Total.Load(); total > 0 {
				status = fmt.Sprintf("Linting %d of %s…", progress.Done.Load(), message.Count(int(total), "file"))
			}
			_, _ = io.WriteString(w, erase+status)
			isShown = true
		}
	})
	return func() {
		close(stopping)
		showing.Wait()
	}
}
