// Command speed times actionlint beside its peers, and prints each ratio against its goal.
// bench/run installs the peers, writes the corpora and calls it.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

var (
	binaries  = flag.String("bin", "", "the folder with actionlint, floor, the peers and optionally released")
	work      = flag.String("work", "", "the folder with the corpora: ours, large, project and optionally given")
	only      = flag.String("only", "", "the sections to run, with commas: many, one, huge, project, large, shapes")
	patience  = flag.Float64("patience", 1, "multiplies the time spent on each figure; 4 halves its interval")
	anyMissed bool
)

func main() {
	flag.Parse()
	for _, section := range []struct {
		name string
		run  func()
	}{
		{"many", manyFiles}, {"one", oneFile}, {"huge", hugeCorpus},
		{"project", projectFeatures}, {"large", largeFiles}, {"shapes", awkwardShapes},
	} {
		if *only == "" || slices.Contains(strings.Split(*only, ","), section.name) {
			section.run()
		}
	}
	if anyMissed {
		os.Exit(1)
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func write(path, text string) {
	check(os.MkdirAll(filepath.Dir(path), 0o777))
	check(os.WriteFile(path, []byte(text), 0o666))
}

// goal prints a figure with the bound that it must keep, and says if its interval does not settle the matter.
func goal(what string, f figure, relation string, bound float64) {
	verdict := "met"
	interval := ""
	if relation == "<=" && f.value > bound || relation == ">=" && f.value < bound {
		verdict = "MISSED"
		anyMissed = true
	}
	if f.low < f.high {
		interval = fmt.Sprintf("(%.2f to %.2f)", f.low, f.high)
	}
	if f.low < bound && bound < f.high {
		verdict += ", within the noise"
	}
	fmt.Printf("  %-52s %7.2f %-17s goal %s %-4g %s\n", what, f.value, interval, relation, bound, verdict)
}

// atMost is the goal that the first result takes at most some times as long as the second.
func atMost(what string, results []result, bound float64) {
	goal(fmt.Sprintf("%s (%.0f ms)", what, results[0].milliseconds()), results[0].over(results[1]), "<=", bound)
}

// besideRelease times a command over the same one of an earlier release, if that was built.
func besideRelease(what string, c command) {
	released := c
	released.name = "released"
	if _, err := os.Stat(filepath.Join(*binaries, released.name)); err == nil {
		atMost(what+", over the release", measure(15*time.Second, c, released), 1)
	}
}

func show(name string, r result) {
	fmt.Printf("  %-52s %7.1f ms, %d rounds\n", name, r.milliseconds(), len(r.rounds))
}

// corpora returns the folders of 10,000 files: the one from the given examples, if any, and the one from ours.
func corpora() []string {
	folders := []string{filepath.Join(*work, "given"), filepath.Join(*work, "ours")}
	if _, err := os.Stat(folders[0]); err != nil {
		return folders[1:]
	}
	return folders
}

func lintAll(folder string, flags ...string) command {
	return command{name: "actionlint", folder: folder, args: append([]string{"actions"}, flags...), exit: 1}
}

func manyFiles() {
	for _, folder := range corpora() {
		fmt.Printf("10,000 files (%s)\n", filepath.Base(folder))
		floor := command{name: "floor", folder: folder, args: []string{"actions"}}
		results := measure(25*time.Second, lintAll(folder), floor)
		show("actionlint", results[0])
		show("floor", results[1])
		goal("actionlint / floor", results[0].over(results[1]), "<=", 1.5)
		besideRelease("a plain run", lintAll(folder))
	}
	folder := corpora()[0]
	files, err := filepath.Glob(filepath.Join(folder, "actions", "*", "*.yaml"))
	check(err)
	for i := range files {
		files[i], _ = filepath.Rel(folder, files[i])
	}
	fmt.Printf("10,000 files (%s), beside the peers\n", filepath.Base(folder))
	jv := command{name: "jv", folder: folder, args: append([]string{"schema.json"}, files...), exit: 1}
	args := []string{"validate", "schema.json", "actions", "--continue"}
	commands := []command{lintAll(folder), jv, {name: "sourcemeta", folder: folder, args: args, exit: 2}}
	results := measure(24*time.Second, commands...)
	for i, c := range commands {
		show(c.name, results[i])
	}
	goal("jv / actionlint", results[1].over(results[0]), ">=", 2.2)
}

func oneFile() {
	folder := corpora()[0]
	file := filepath.Join("actions", "00", "action-0.yaml")
	commands := []command{
		{name: "actionlint", folder: folder, args: []string{file}},
		{name: "floor", folder: folder, args: []string{file}},
		{name: "jv", folder: folder, args: []string{"schema.json", file}},
		{name: "sourcemeta", folder: folder, args: []string{"validate", "schema.json", file}},
	}
	fmt.Println("One file")
	results := measure(5*time.Second, commands...)
	for i, c := range commands {
		show(c.name, results[i])
	}
	slowest := command{name: "check-jsonschema", folder: folder, args: []string{"--schemafile", "schema.json", file}}
	show(slowest.name, measure(0, slowest)[0])
	fastest := results[2]
	if results[3].milliseconds() < fastest.milliseconds() {
		fastest = results[3]
	}
	goal("fastest peer / actionlint", fastest.over(results[0]), ">=", 1.3)
}

func hugeCorpus() {
	fmt.Println("100,000 files")
	results := measure(20*time.Second, lintAll(filepath.Join(*work, "large")), lintAll(corpora()[0]))
	show("actionlint", results[0])
	goal("100,000 / 10,000", results[0].over(results[1]), "<=", 11)
	goal("peak memory in MiB", figure{value: results[0].mebibytes}, "<=", 200)
}
