package run

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/view"
)

func TestNoFlagInTheIndexHidesAChange(t *testing.T) {
	t.Parallel()
	for _, hide := range [][]string{
		{"update-index", "--assume-unchanged", a}, {"update-index", "--skip-worktree", a}, {"config", "core.ignoreStat", "true"},
	} {
		r := newRepository(t, files{a: safe})
		r.git(hide...)
		r.git("read-tree", "--reset", "-u", "HEAD")
		r.write(files{a: unsafe})
		want{fails: looser}.check(t, r.against("main"))
	}
}

func TestAFilterIsNotRun(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("the filter is a shell command")
	}
	r := newRepository(t, files{".gitattributes": "*.yaml filter=hide\n"})
	ran := filepath.Join(t.TempDir(), "ran")
	for _, direction := range []string{"clean", "smudge"} {
		r.git("config", "filter.hide."+direction, "touch '"+ran+"'; tr a-zA-Z n-za-mN-ZA-M")
	}
	r.commit(files{a: safe, configFile: policy + "rules: {reviewed: info}\n"})
	r.git("branch", "--force", "main")
	r.commit(files{a: unsafe})
	r.write(files{configFile: "{}\n"})
	if err := os.Remove(ran); err != nil {
		t.Fatal(err)
	}
	want{fails: unchecked, says: says("a.yaml:1: warning", configFile+":1: warning", "the filter 'hide'")}.check(t, r.against("main"))
	if view.Exists(disk.View, ran) {
		t.Error("the filter ran")
	}
}

func TestASubmoduleIsCompared(t *testing.T) {
	t.Parallel()
	inner := newRepository(t, files{"a.yaml": safe})
	r := newRepository(t, files{"other/b.yaml": named("ops/b")})
	r.git("submodule", "add", inner.root, "actions")
	r.commit(nil)
	r.git("branch", "--force", "main")
	want{}.check(t, r.against("main", "actions"))

	repository{t, filepath.Join(r.root, "actions")}.commit(files{"a.yaml": unsafe})
	r.commit(nil)
	want{fails: looser}.check(t, r.against("main", "actions"))
	want{fails: looser}.check(t, r.against("main"))

	r.git("submodule", "deinit", "--force", "actions")
	want{fails: unchecked, says: says("git submodule update")}.check(t, r.against("main"))
}

func TestTrailersCountDuringAMerge(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{a: safe})
	r.commit(files{a: unsafe, commitMessage: "Write\n\nAction-Change: ops/a agreed"})
	r.git("switch", "--create", "other", "main")
	r.commit(files{"note": "x"})
	r.git("merge", "--no-commit", "work")
	want{info: looser}.check(t, r.against("main"))
}

// gap keeps two edits of a file apart, so that git merges them.
const gap = "#\n#\n#\n#\n"

// mergeFromMain makes the commits on main, and merges them into work.
func (r repository) mergeFromMain(commits ...files) {
	r.t.Helper()
	r.git("switch", "main")
	for _, commit := range commits {
		r.commit(commit)
	}
	r.git("switch", "work")
	r.git("merge", "--no-edit", "main")
}

func TestATrailerSurvivesAMergeOfTheBase(t *testing.T) {
	t.Parallel()
	tail := "#\n#\n#\n#\ninvariants: [Keep data]\n"
	r := newRepository(t, files{a: safe + "#\n#\n#\n#\n"})
	r.commit(files{a: unsafe + "#\n#\n#\n#\n", commitMessage: "Write\n\nAction-Change: ops/a agreed"})
	r.mergeFromMain(files{a: safe + tail})
	want{info: looser}.check(t, r.against("main"))

	// The file is now as it was at the trailer, but dropping what main added is another change.
	r.commit(files{a: unsafe + "#\n#\n#\n#\n"})
	want{fails: looser, info: looser}.check(t, r.against("main"))
}

func TestASquashedTrailerAcceptsNothingASecondTime(t *testing.T) {
	t.Parallel()
	for change, rule := range map[string]string{unsafe: looser, gone: breaking} {
		r := newRepository(t, files{a: safe, "actions/b.yaml": named("ops/b")})
		r.commit(files{a: change, commitMessage: "Write\n\nAction-Change: ops/a for a week"})
		for _, onMain := range []files{{a: change, commitMessage: "Squash"}, {a: safe}} {
			r.mergeFromMain(onMain)
		}
		r.commit(files{a: change})
		want{fails: rule, says: says("was once undone")}.check(t, r.against("main"))

		r.commit(files{"note": "x", commitMessage: "Action-Change: ops/a again"})
		want{info: rule}.check(t, r.against("main"))
	}
}

func TestAChangeThatTheBaseUndidDoesNotComeBackUnderItsTrailer(t *testing.T) {
	t.Parallel()
	const message = "Write\n\nAction-Change: ops/a agreed"
	for onMain, result := range map[string]want{
		unsafe:                     {fails: looser, says: says("was once undone")},
		safe + "reusable: false\n": {info: looser}, // another change with the same message
	} {
		r := newRepository(t, files{a: safe})
		r.commit(files{a: unsafe, commitMessage: message})
		r.commit(files{commitMessage: "Action-Change: ops/a for something else"})
		r.mergeFromMain(files{a: onMain, "note": "x", commitMessage: message}, files{a: safe})
		result.check(t, r.against("main"))

		r.commit(files{a: gone, "actions/moved.yaml": unsafe})
		result.check(t, r.against("main"))

		r.commit(files{commitMessage: message})
		want{info: looser}.check(t, r.against("main"))
	}
}

func TestATrailerSurvivesAnOlderBranchThatLacksWhatItRemoves(t *testing.T) {
	t.Parallel()
	const invariant = "invariants: [Keep data]\n"
	r := newRepository(t, files{a: safe + gap})
	r.commit(files{a: unsafe + gap, commitMessage: "Action-Change: ops/a the older one"})
	r.git("switch", "main")
	r.commit(files{a: safe + gap + invariant})
	r.git("switch", "--create", "newer")
	r.commit(files{a: safe + gap, commitMessage: "Action-Change: ops/a the newer one"})
	r.git("switch", "main")
	r.git("merge", "--no-edit", "work")
	r.git("switch", "newer")
	r.git("merge", "--no-edit", "main")
	want{info: looser}.check(t, r.against("main"))
}

func TestAPartialCloneIsToldHowToFetchTheBasesTrailer(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{a: safe + gap})
	r.commit(files{a: unsafe + gap, commitMessage: "Action-Change: ops/a agreed"})
	r.mergeFromMain(files{a: unsafe + gap + "# Squashed\n", commitMessage: "Action-Change: ops/a agreed"}, files{a: safe + gap + "# Undone\n"})
	clone := r.clone("--filter=blob:none")
	clone.git("diff", "origin/main...")
	clone.git("log", "--cc", "origin/main..")
	outcome := clone.against("origin/main")
	want{info: looser, says: says("run 'git log --cc ", "~.. ")}.check(t, outcome)

	_, advice, _ := strings.Cut(outcome.Notes[0].Text, "run 'git ")
	clone.git(strings.Fields(advice)[:3]...)
	want{fails: looser, never: says("partial clone")}.check(t, clone.against("origin/main"))
}

func TestATrailerDoesNotAcceptWhatTheBranchOnlyMergedIn(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{a: safe})
	r.commit(files{"note": "x"})
	r.mergeFromMain(files{a: unsafe})
	r.commit(files{a: unsafe + "reusable: false\n", commitMessage: "Action-Change: ops/a it is for one use"})
	r.git("switch", "main")
	r.commit(files{a: safe})
	r.git("switch", "work")
	r.git("merge", "--no-edit", "--strategy=ours", "main")
	want{fails: looser, info: breaking}.check(t, r.against("main"))
}

func TestATrailerSurvivesTheSquashOfTheCommitsBeforeIt(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{"note": "x"})
	r.commit(files{a: safe, commitMessage: "Add"})
	r.commit(files{a: unsafe})
	r.commit(files{commitMessage: "Action-Change: ops/a agreed"})
	r.git("switch", "main")
	r.commit(files{a: safe, commitMessage: "Squash"})
	r.git("switch", "work")
	r.git("merge", "--no-edit", "--strategy-option=ours", "main")
	want{info: looser}.check(t, r.against("main"))

	// What main added after the squash was never on the branch, so no trailer has accepted its loss.
	r.git("switch", "main")
	r.commit(files{a: safe + "invariants: [Keep data]\n"})
	r.git("switch", "work")
	r.git("merge", "--no-edit", "--strategy=ours", "main")
	want{fails: looser}.check(t, r.against("main"))
}

func TestATrailerSurvivesAMergeThatBreaksItsFile(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{a: safe + gap})
	r.commit(files{a: unsafe + gap, commitMessage: "Write\n\nAction-Change: ops/a agreed"})
	for _, tail := range []string{"tags: [\n", "# mended\n"} {
		r.mergeFromMain(files{a: safe + gap + tail})
	}
	want{info: looser}.check(t, r.against("main"))
}

func TestAConfigsTrailerSurvivesAMergeOfTheBase(t *testing.T) {
	t.Parallel()
	excluding := func(first, last string) string { return "exclude:\n" + first + "- b\n- c\n- d\n" + last }
	r := newRepository(t, files{a: safe, "actions/b.yaml": named("ops/b"), configFile: excluding("", "")})
	r.commit(files{configFile: excluding("", "- "+a+"\n"), commitMessage: "Action-Change: " + configFile})
	r.mergeFromMain(files{configFile: excluding("- vendor\n", "")})
	want{info: weaker}.check(t, r.against("main"))
}

func TestAConfigsTrailerGoesByTheNewValueAlone(t *testing.T) {
	t.Parallel()
	const why = "Action-Change: " + configFile
	policy := func(message, pattern string) string {
		return "policies:\n  p:\n    message: " + message + "\n    when: {reusable: true}\n    files: [actions]\n" +
			"    require: {name: {pattern: " + pattern + "}}\n"
	}
	r := newRepository(t, files{a: safe, configFile: policy("Ours", "^ops/")})
	r.commit(files{configFile: policy("Ours", "^o"), commitMessage: why})
	r.mergeFromMain(files{configFile: policy("Use our names", "^ops/")})
	want{info: weaker}.check(t, r.against("main"))

	const off = "\n\n\noverrides: [{files: [actions], rules: {exposed-secret: off}}]\n"
	r = newRepository(t, files{a: safe, configFile: "rules: {exposed-secret: error}\n\n\n"})
	r.commit(files{configFile: "rules: {exposed-secret: error}" + off, commitMessage: why})
	r.mergeFromMain(files{configFile: "rules: {exposed-secret: warning}\n\n\n"})
	want{info: weaker}.check(t, r.against("main"))
}

func TestATrailerGoesByEachCallAndEachEntry(t *testing.T) {
	t.Parallel()
	both := func(staging, prod string) string {
		return "agents plan use ops/a --arg env=staging --automation-profile " + staging + "\n" +
			"agents plan use ops/a --arg env=prod --automation-profile " + prod + "\n"
	}
	withEnv := action("arguments: [{name: env}]")
	entries := func(files ...string) string {
		var lines []string
		for _, file := range files {
			lines = append(lines, `{"file":"`+file+`.sh","rule":"invalid-call","fingerprint":"00","count":1}`)
		}
		return `{"version": 1, "findings": [` + strings.Join(lines, ",") + `]}`
	}
	baselined := files{a: safe, configFile: "baseline: known.json\n", "known.json": noBaseline}
	accepted := files{"known.json": entries("x", "y"), commitMessage: "Action-Change: known.json"}
	play(t, map[string]scenario{
		"the loosening passes to another call": {
			base:    files{a: withEnv, configFile: callers, script: both("review", "review")},
			commits: []files{{script: both("auto", "review"), commitMessage: "Action-Change: " + script}, {script: both("review", "auto")}},
			want:    want{fails: looser},
		},
		"an entry is pruned": {base: baselined, commits: []files{accepted, {"known.json": entries("y")}}, want: want{info: weaker}},
		"an entry is added":  {base: baselined, commits: []files{accepted, {"known.json": entries("y", "z")}}, want: want{fails: weaker}},
	})
}

func TestAnEditorsBackupIsNoCallerThatMoved(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{a: safe, configFile: callers, script: callsA, "run/y.sh": callsA})
	r.write(files{script: gone, ".history/run/x_1.sh": callsA})
	want{}.check(t, r.against("main"))
}

func (r repository) clone(options ...string) repository {
	clone := repository{r.t, disk.View.Real(r.t.TempDir())}
	r.git("config", "uploadpack.allowFilter", "true")
	r.git(append([]string{"clone", "--no-local", "--no-single-branch", r.root, clone.root}, options...)...)
	return clone
}

func TestAShallowCloneSaysThatItMayLackATrailer(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{a: safe})
	r.commit(files{a: unsafe, commitMessage: "Write\n\nAction-Change: ops/a agreed"})
	r.commit(files{"note": "x"})
	r.git("switch", "--create", "merged", "main")
	r.git("merge", "--no-ff", "--no-edit", "work")
	r.git("branch", "--delete", "work")
	want{fails: looser, says: says("this shallow clone lacks")}.check(t, r.clone("--depth=2").against("origin/main"))
}

func TestAPartialCloneGetsAdviceThatWorks(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{a: safe})
	r.git("switch", "main")
	r.commit(files{a: safe + "# Main has moved on\n"})
	r.git("switch", "work")
	r.commit(files{a: unsafe})
	clone := r.clone("--filter=blob:none")
	want{isIncomplete: true, says: says("Run 'git diff origin/main... ")}.check(t, clone.against("origin/main"))
	clone.git("diff", "origin/main...")
	want{fails: looser}.check(t, clone.against("origin/main"))
}

func TestACloneWithoutTreesGetsTheSameAdvice(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{a: safe})
	r.commit(files{a: unsafe})
	clone := r.clone("--filter=tree:1")
	clone.git("config", "filter.lfs.clean", "cat")
	want{isIncomplete: true, says: says("Run 'git diff origin/main... ")}.check(t, clone.against("origin/main"))
	clone.git("diff", "origin/main...")
	want{fails: looser}.check(t, clone.against("origin/main"))
}

func TestAPartialCloneDoesNotHideARemoval(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{a: safe, "plans/b.yaml": named("ops/b")})
	r.commit(files{"plans/b.yaml": gone})
	want{isIncomplete: true, says: says("b.yaml")}.check(t, r.clone("--filter=blob:none").against("origin/main"))
}

func TestNoRefStandsInForTheBase(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{a: safe})
	r.commit(files{a: unsafe})
	r.git("replace", "main^{tree}", "work^{tree}")
	want{fails: looser}.check(t, r.against("main"))
	r.git("tag", "main")
	want{isIncomplete: true, says: says("refs/heads/main or refs/tags/main")}.check(t, r.against("main"))
	want{fails: looser}.check(t, r.against("refs/heads/main"))
}

func TestAWarningFromGitKeepsTheHelp(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{a: safe})
	r.git("config", "core.fsyncObjectFiles", "true") // git warns that it is deprecated
	want{isIncomplete: true, says: says("git knows no commit called 'mian'")}.check(t, r.against("mian"))
}

func TestTheBaseFollowsNoLinkOutOfTheRepository(t *testing.T) {
	t.Parallel()
	outside := repository{t, t.TempDir()}
	outside.write(files{"a.yaml": named("private/name"), "config.yaml": "private-key: 1\n"})
	r := newRepository(t, files{
		a: "-> " + filepath.Join(outside.root, "a.yaml"), configFile: "-> " + filepath.Join(outside.root, "config.yaml"),
	})
	r.commit(files{a: safe, configFile: "{}\n"})
	want{never: says("private")}.check(t, r.against("main"))
}

func TestARefAtHeadIsNoted(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{a: safe})
	const note = "there was nothing to compare"
	want{says: says(note)}.check(t, r.against("main"))
	want{never: says(note)}.check(t, r.against("HEAD"))
	r.write(files{a: safe + "# Edited\n"})
	want{never: says(note)}.check(t, r.against("main"))
}

func TestAnIgnoredActionThatIsCommittedCannotBeExcluded(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{a: safe})
	r.write(files{"actions/b.yaml": named("ops/b"), ".gitignore": "b.yaml\n", configFile: "exclude: [actions/b.yaml]\n"})
	r.git("add", "--force", "actions/b.yaml")
	r.commit(nil)
	reported := want{fails: weaker, says: says("'actions/b.yaml' is new, and not checked")}
	reported.check(t, r.against("main"))

	r.write(files{".git/index": "damaged, so that git cannot say what it tracks"})
	reported.check(t, r.against("main"))
}

func TestAShallowCloneSaysThatItsBaseMayBeTooEarly(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{a: unsafe})
	r.git("switch", "--create", "side")
	r.commit(files{"side": "x"})
	r.git("switch", "main")
	r.commit(files{a: safe})
	r.git("branch", "--force", "work")
	for _, text := range []string{"1", "2", "3", "4"} {
		r.commit(files{"note": text})
	}
	r.git("merge", "--no-edit", "--no-ff", "side")
	r.git("switch", "work")
	r.commit(files{a: unsafe})
	const note = "may start too early"
	want{says: says(note)}.check(t, r.clone("--depth=3").against("origin/main"))
	want{fails: looser, never: says(note)}.check(t, r.clone("--depth=6").against("origin/main"))
}

func TestAnOrphanBranchHasNoBase(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{a: safe})
	r.git("checkout", "--orphan", "orphan")
	want{isIncomplete: true, says: says("no commit in common")}.check(t, r.against("main"))
}

func TestAFilteredActionCannotLeaveUnseen(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{a: "Scrambled by the filter\n", ".gitattributes": "a.yaml filter=with.dot\n", "b.yaml": named("ops/b")})
	r.commit(files{a: gone})
	r.git("config", "filter.with.dot.clean", "cat")
	want{fails: unchecked, says: says("the filter 'with.dot'")}.check(t, r.against("main"))
}

func TestAChangeCannotCallAnOldFileFiltered(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{a: safe, "ops/b.yaml": named("ops/b")})
	r.commit(files{"ops/b.yaml": gone, "ops/.gitattributes": "b.yaml filter=lfs\n"})
	r.git("config", "filter.lfs.clean", "cat")
	want{fails: breaking}.check(t, r.against("main"))
}

func TestASparseCheckoutHidesNoChange(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{a: safe, "other/b.yaml": named("ops/b")})
	r.commit(files{"other/" + configFile: "rules: {loosened-safety: off}\n"})
	r.git("sparse-checkout", "set", "actions")
	want{says: says(configFile, "it is new, but is not checked out")}.check(t, r.against("main"))

	r.git("switch", "--create", "other", "main")
	r.git("sparse-checkout", "disable")
	r.git("update-index", "--skip-worktree", a)
	r.write(files{a: unsafe})
	want{fails: looser}.check(t, r.against("main"))
}

func TestASparseCheckoutMayLackTheUsersOfAName(t *testing.T) {
	t.Parallel()
	const note = "this sparse checkout lacks 1 file"
	r := newRepository(t, files{a: safe, "x.yaml": profile, "other/b.yaml": named("ops/b", "automation_profile: ops/careful")})
	r.git("sparse-checkout", "set", "actions")
	r.commit(files{a: safe + "invariants: [Be careful]\n"})
	want{never: says(note)}.check(t, r.against("main"))
	r.write(files{"c.yaml": named("ops/b")})
	want{says: says(note)}.check(t, r.against("main"))
	r.write(files{"c.yaml": gone, "x.yaml": gone})
	want{says: says(note)}.check(t, r.against("main"))
}

func TestASparseCheckoutMayLackAPolicysOtherActions(t *testing.T) {
	t.Parallel()
	const inProd = "policies: {p: {files: ['*/prod'], require: {review_actor: {type: string}}}}\n"
	for other, fails := range map[string]string{"other/prod/b.yaml": "", "other/prod/notes.txt": weaker} {
		r := newRepository(t, files{configFile: inProd, "actions/prod/a.yaml": reviewed, other: named("ops/b")})
		r.git("sparse-checkout", "set", "actions")
		r.commit(files{"actions/prod": gone, a: reviewed})
		want{fails: fails}.check(t, r.against("main"))
	}
}

func TestASubmoduleThatMovesIsNotTakenForNew(t *testing.T) {
	t.Parallel()
	inner := newRepository(t, files{a: safe})
	r := newRepository(t, files{"b.yaml": named("ops/b")})
	r.git("submodule", "add", inner.root, "shared")
	r.commit(nil)
	r.git("branch", "--force", "main")
	r.git("mv", "shared", "library")
	want{fails: unchecked, says: says("removed or moved")}.check(t, r.against("main"))
	r.git("rm", "--force", "library")
	r.write(files{"c.yaml": named("ops/c")})
	want{says: says("removed or moved"), never: says("submodule update")}.check(t, r.against("main"))
}

func TestATrailerAcceptsNoLaterRemovalThatGitCannotShow(t *testing.T) {
	t.Parallel()
	const message = "Edit\n\nAction-Change: ops/a agreed"
	t.Run("a partial clone", func(t *testing.T) {
		r := newRepository(t, files{a: safe, "b.yaml": named("ops/b")})
		r.commit(files{a: safe + "# Edited\n", commitMessage: message})
		r.commit(files{a: gone})
		clone := r.clone("--filter=blob:none")
		clone.git("diff", "origin/main...")
		want{fails: breaking, says: says("run 'git log --cc origin/main.. ")}.check(t, clone.against("origin/main"))
		clone.git("log", "-p", "origin/main..")
		want{fails: breaking, never: says("is not known")}.check(t, clone.against("origin/main"))
	})
	t.Run("a submodule", func(t *testing.T) {
		r := newRepository(t, files{"b.yaml": named("ops/b")})
		r.git("submodule", "add", newRepository(t, files{a: safe}).root, "shared")
		r.commit(nil)
		r.git("branch", "--force", "main")
		r.commit(files{commitMessage: message})
		repository{t, filepath.Join(r.root, "shared")}.commit(files{a: gone})
		r.commit(nil)
		want{fails: breaking}.check(t, r.against("main"))
	})
	t.Run("a log that fails", func(t *testing.T) {
		r := newRepository(t, files{a: safe, "b.yaml": named("ops/b")})
		r.commit(files{a: gone, "actions/moved.yaml": safe, commitMessage: message})
		r.commit(files{"actions/moved.yaml": gone})
		r.git("config", "diff.orderFile", "missing")
		want{fails: breaking, says: says("is not known: git log failed")}.check(t, r.against("main"))
	})
}

func TestAnUntrackedBaseConfigHoldsForBothSides(t *testing.T) {
	t.Parallel()
	const base, lowering = "packages/base.yaml", "rules: {duplicate-name: off}\n"
	r := newRepository(t, files{a: safe, ".gitignore": "packages\n", base: lowering, configFile: "extends: " + base + "\n"})
	want{says: says("base.yaml: not compared")}.check(t, r.against("main"))

	r.write(files{base: policy + "baseline: known.json\n"})
	options := optionsFor(disk.View)
	options.Paths = []string{r.root}
	options.Baseline = filepath.Join(r.root, "packages/known.json")
	options.BaselineMode = WriteBaseline
	Run(t.Context(), options)
	want{}.check(t, r.against("main"))

	r = newRepository(t, files{a: safe})
	r.write(files{a: unsafe, configFile: "rules: {loosened-safety: off}\n", "actions/" + configFile: "extends: ../" + configFile})
	want{fails: looser + " " + weaker}.check(t, r.against("main"))

	r = newRepository(t, files{a: safe, ".gitignore": "packages\n", base: lowering, configFile: "{}\n"})
	r.commit(files{configFile: "extends: " + base + "\n"})
	want{fails: weaker}.check(t, r.against("main"))
}

func TestSeveralMergeBasesAreNoted(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{a: safe})
	r.commit(files{"ours": "x"})
	r.mergeFromMain(files{"theirs": "x"})
	r.git("switch", "main")
	r.git("merge", "--no-edit", "work~")
	r.git("switch", "work")
	want{says: says("several merge bases")}.check(t, r.against("main"))

	r.git("merge", "--no-edit", "main")
	want{never: says("several merge bases")}.check(t, r.against("main"))
}

func allowing(names string) string { return profile + "allowed_skill_categories: [" + names + "]\n" }

func TestATrailerBringsBackNoCategoryThatTheBaseRemoved(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{a: safe, "x.yaml": allowing("read, shell")})
	r.commit(files{"x.yaml": allowing("read, shell, docs"), commitMessage: "Action-Change: ops/careful"})
	r.git("switch", "main")
	r.commit(files{"x.yaml": allowing("read")})
	r.git("switch", "work")
	r.git("merge", "--no-edit", "--strategy=ours", "main")
	want{fails: looser}.check(t, r.against("main"))

	r.commit(files{"x.yaml": allowing("read, docs")})
	want{info: looser}.check(t, r.against("main"))
}

func TestAPartThatTheBaseUndidDoesNotComeBackUnderItsTrailer(t *testing.T) {
	t.Parallel()
	const message = "Action-Change: ops/careful"
	r := newRepository(t, files{a: safe, "x.yaml": allowing("read")})
	r.commit(files{"x.yaml": allowing("read, shell, docs"), commitMessage: message})
	r.mergeFromMain(files{"x.yaml": allowing("read, shell"), commitMessage: message}, files{"x.yaml": allowing("read")})
	want{fails: looser, says: says("was once undone")}.check(t, r.against("main"))
}

func TestWhatTheBaseAcceptedForAnotherNameSpendsNoTrailer(t *testing.T) {
	t.Parallel()
	const b = "actions/b.yaml"
	r := newRepository(t, files{a: safe, b: named("ops/b", "read_only: true")})
	loose := named("ops/b", "read_only: false")
	r.commit(files{a: unsafe, b: loose, commitMessage: "Action-Change: ops/a\nAction-Change: ops/b"})
	r.mergeFromMain(files{b: loose, commitMessage: "Action-Change: ops/b"}, files{b: named("ops/b", "read_only: true")})
	want{fails: looser, info: looser}.check(t, r.against("main"))
}

func TestAFileThatTakesTheFolderOfASubmoduleIsNotTakenForNew(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{"b.yaml": named("ops/b")})
	r.git("submodule", "add", newRepository(t, files{a: safe}).root, "shared")
	r.commit(nil)
	r.git("branch", "--force", "main")
	r.git("rm", "--force", "shared")
	r.commit(files{"shared/" + a: unsafe})
	want{fails: unchecked, says: says("shared")}.check(t, r.against("main"))
}

func TestPathsInTwoRepositoriesAreNotCompared(t *testing.T) {
	t.Parallel()
	options := optionsFor(disk.View)
	options.Against = "main"
	options.Paths = []string{newRepository(t, files{a: safe}).root, newRepository(t, files{a: named("ops/b")}).root}
	want{isIncomplete: true, says: says("are in different repositories")}.check(t, Run(t.Context(), options))
}
