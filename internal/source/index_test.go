package source

import (
	"strings"
	"testing"
)

func TestPositions(t *testing.T) {
	long := strings.Repeat("é🚀", 200)
	text := BOM + "a🚀b\r\n\tx\u2028y\rz\n" + long + "!\xff?"
	index := NewIndex(text)
	for _, c := range []struct {
		at                 string
		want               Position
		lspLine, lspColumn int
	}{
		{"a", Position{1, 1}, 0, 1}, {"b", Position{1, 3}, 0, 4}, {"y", Position{2, 4}, 1, 3},
		{"z", Position{3, 1}, 2, 0}, {"!", Position{4, 401}, 3, 600}, {"?", Position{4, 403}, 3, 602},
	} {
		offset := strings.Index(text, c.at)
		if got := index.Position(offset); got != c.want {
			t.Errorf("%s is at %v, want %v", c.at, got, c.want)
		}
		if line, column := index.UTF16(offset); line != c.lspLine || column != c.lspColumn || index.OffsetUTF16(line, column) != offset {
			t.Errorf("%s is at %d:%d in UTF-16", c.at, line, column)
		}
	}
	if got := index.Line(1).In(text); got != "a🚀b" {
		t.Errorf("line 1 is %q", got)
	}
}

func TestPlacesOutOfRangeAreClamped(t *testing.T) {
	index := NewIndex("🚀b\r\nc")
	for place, want := range map[[2]int]int{{0, 1}: 0, {0, 99}: 5, {9, 0}: 8, {-1, -1}: 0} {
		if got := index.OffsetUTF16(place[0], place[1]); got != want {
			t.Errorf("%v is offset %d, want %d", place, got, want)
		}
	}
}

func TestApplyTakesEditsInAnyOrder(t *testing.T) {
	if got := Apply("abcd", []Edit{{Span{2, 4}, "X"}, Insert(2, "1"), Insert(2, "2"), {Span{0, 1}, ""}}); got != "b12X" {
		t.Errorf("got %q", got)
	}
}
