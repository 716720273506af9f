// Command speed times actionlint beside its peers, and prints each ratio against its goal.
// bench/run installs the peers and calls it.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
)

var (
	binaries  = flag.String("bin", "", "the folder with actionlint, floor, jv, sourcemeta and check-jsonschema")
	work      = flag.String("work", "", "the folder with the corpora small and large, and room for more files")
	anyMissed bool
)

const smallCount = 10_000

func main() {
	flag.Parse()
	manyFiles()
	oneFile()
	largeFiles()
	if anyMissed {
		os.Exit(1)
	}
}

// goal prints a figure with the bound that it must keep.
func goal(what string, figure float64, relation string, bound float64) {
	verdict := "met"
	if relation == "<=" && figure > bound || relation == ">=" && figure < bound {
		verdict, anyMissed = "MISSED", true
	}
	fmt.Printf("  %-52s %7.2f  goal %s %-5g %s\n", what, figure, relation, bound, verdict)
}

func show(commands []command, results []result) {
	for i, c := range commands {
		fmt.Printf("  %-52s %7.1f ms %5.0f MiB\n", c.name, results[i].seconds()*1000, results[i].mebibytes)
	}
}

func manyFiles() {
	small, large := filepath.Join(*work, "small"), filepath.Join(*work, "large")
	files, err := filepath.Glob(filepath.Join(small, "actions", "*", "*.yaml"))
	if err != nil || len(files) != smallCount {
		log.Fatalf("%s has %d files (%v)", small, len(files), err)
	}
	for i := range files {
		files[i], _ = filepath.Rel(small, files[i])
	}
	commands := []command{
		{name: "actionlint", folder: small, args: []string{"actions"}, exit: 1},
		{name: "floor", folder: small, args: []string{"actions"}},
		{name: "jv", folder: small, args: append([]string{"schema.json"}, files...), exit: 1},
		{name: "sourcemeta", folder: small, args: []string{"validate", "schema.json", "actions", "--continue"}, exit: 2},
	}
	fmt.Println("10,000 files")
	results := measure(15, commands...)
	show(commands, results)
	goal("actionlint / floor", results[0].over(results[1]), "<=", 1.6)
	goal("jv / actionlint", results[2].over(results[0]), ">=", 2)

	fmt.Println("100,000 files")
	commands = []command{{name: "actionlint", folder: large, args: []string{"actions"}, exit: 1}, commands[0]}
	results = measure(7, commands...)
	show(commands[:1], results)
	goal("100,000 / 10,000", results[0].over(results[1]), "<=", 11)
	goal("peak memory in MiB", results[0].mebibytes, "<=", 200)
}

func oneFile() {
	small, file := filepath.Join(*work, "small"), filepath.Join("actions", "00", "action-0.yaml")
	commands := []command{
		{name: "actionlint", folder: small, args: []string{file}},
		{name: "floor", folder: small, args: []string{file}},
		{name: "jv", folder: small, args: []string{"schema.json", file}},
		{name: "sourcemeta", folder: small, args: []string{"validate", "schema.json", file}},
		{name: "check-jsonschema", folder: small, args: []string{"--schemafile", "schema.json", file}},
	}
	fmt.Println("One file")
	results := measure(31, commands...)
	show(commands, results)
	goal("fastest peer / actionlint", min(results[2].over(results[0]), results[3].over(results[0]), results[4].over(results[0])), ">=", 1)
}
