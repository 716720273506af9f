package message

import "testing"

func TestClosest(t *testing.T) {
	choices := []string{"name", "type", "read_only", "strategy_actor", "id"}
	for word, want := range map[string]string{
		"nmae": "name", "Read-Only": "read_only", "stratgy_acter": "strategy_actor", "typ": "type", "owner": "", "ix": "", "": "",
		"not_read_only": "", "unstrategy_actor": "",
	} {
		if got, _ := Closest(word, choices); got != want {
			t.Errorf("Closest(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestMeant(t *testing.T) {
	for word, want := range map[string]string{"camel-case": "camel-case-key", "invalid": "", "cam": "", "invalid-nmae": "invalid-name"} {
		if got, _ := Meant(word, []string{"camel-case-key", "invalid-name", "invalid-state"}); got != want {
			t.Errorf("Meant(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestIsTypo(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"trget", "target"}: true, {"evn", "env"}: true, {"dryRun", "dry_run"}: true, {"local/reveiwer", "local/reviewer"}: true,
		{"min_size", "max_size"}: false, {"file1", "file2"}: false, {"db_a", "db_b"}: false, {"old_database", "database"}: false,
		{"openai/gpt-4", "openai/gpt-5"}: false, {"DB_HOST", "DB_PORT"}: false,
	} {
		if IsTypo(pair[0], pair[1]) != want {
			t.Errorf("IsTypo(%q) = %t", pair, !want)
		}
	}
}
