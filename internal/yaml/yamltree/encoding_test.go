package yamltree

import (
	"strings"
	"testing"
)

func TestEveryByteIsJudgedAtEveryPlaceInAWord(t *testing.T) {
	for value := range 256 {
		want := value >= ' ' && value <= '~' || strings.ContainsRune("\t\n\r", rune(value))
		for at := range 10 {
			text := []byte("~ a~ a~ a~")
			if text[at] = byte(value); isPlainASCII(string(text)) != want {
				t.Errorf("isPlainASCII(%q) = %t", text, !want)
			}
		}
	}
}
