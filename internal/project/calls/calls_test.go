package calls

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// describe writes each call as its names and arguments, and then "unchecked" or "note" for each of those.
// A dynamic value is "?" and an open call ends in "+". Where the file has something other than a name or a value
// at its span, that follows in «».
func describe(text string, file Scan) string {
	at := func(want string, span source.Span) string {
		if written := span.In(text); written != want {
			return want + "«" + strings.ReplaceAll(written, "\r", "") + "»"
		}
		return want
	}
	var parts []string
	for _, call := range file.Calls {
		var words []string
		for _, name := range call.Names {
			words = append(words, at(name.Text, name.Span))
		}
		words = []string{strings.Join(words, "|")}
		for _, arg := range call.Args {
			switch name := at(arg.Name, arg.NameSpan); {
			case arg.NoValue:
				words = append(words, name)
			case arg.Dynamic:
				words = append(words, name+"=?")
			default:
				words = append(words, name+"="+at(arg.Value, arg.ValueSpan))
			}
		}
		if call.Open {
			words = append(words, "+")
		}
		parts = append(parts, strings.Join(words, " "))
	}
	for range file.Unchecked {
		parts = append(parts, "unchecked")
	}
	for range file.Notes {
		parts = append(parts, "note")
	}
	return strings.Join(parts, "; ")
}

// expand turns the short forms in the cases into what a file has.
var expand = strings.NewReplacer("APU", "agents plan use", "LIST", "['agents', 'plan', 'use'", "´", "`").Replace

var cases = []struct{ path, text, want string }{
	// Words.
	{"a.sh", `APU a/b proj --arg x=1 --arg=y=2 --arg "z=é f" --arg w='a=b'`, "a/b x=1 y=2 z=é f w=a=b"},
	{"a.sh", `APU -p c/d --format=json --automation-profile e/f "a/b" g/h`, "a/b"},
	{"a.sh", `APU a/"b" --arg n\ame=a\ b --arg "q=\"\d" --arg e= --arg bare`, `a/b«a/"b» name«n\ame»=a b«a\ b» q="\d«\"\d» e=«e=» bare`},
	{"a.sh", "APU \\\n  a/b\\\n  --arg x=1\\\n2 \\\n --arg y=3\n", "a/b x=12«1\\\n2» y=3"},
	{"a.sh", `APU a/b --arg x="$1" --arg y=$Y --arg "z=a$(date)" --arg h=~/a --arg s='$1' --arg n=$'\n' "$PROJECT" -p $P`, "a/b x=? y=? z=? h=? s=$1 n=?"},
	{"a.sh", `APU a/b "$@"; APU a/b $FLAGS; APU a/b "${flags[@]}"; APU a/b --arg "$pair"; APU a/b --help; APU a/b --$x`, "a/b +; a/b +; a/b +; a/b +; a/b +; a/b +"},
	{"a.sh", `APU "$ACTION" c/d; APU "local/$1" c/d; APU; APU deploy c/d`, "unchecked; unchecked; unchecked; unchecked"},
	{"a.sh", `APU --yes a/b; APU --level 3 a/b c/d; APU --yes a/b c/d; APU --level=3 a/b c/d; APU $FLAGS a/b`, "a/b; a/b; a/b|c/d; a/b; «$FLAGS»|a/b +"},
	{"a.sh", `APU -- a/b --arg x=1`, "a/b"},
	{"a.sh", `APU a/b p\ --arg x=1\ --arg y=2`, `a/b x=1 y=2`},
	{"a.sh", `APU a/b \ --arg x=1 --arg y=log\ --format=a`, `a/b x=1 y=log --format=a«log\ --format=a»`},
	{"a.yml", "script:\n  - APU a/b \\\n    --arg x=1\n", "a/b x=1"},
	{"a.md", "´´´sh\nAPU a/b \\  # why\n  --arg x=1\n´´´\n´´´sh\nAPU c/d\n  --arg x=1\n´´´\n", "a/b +; c/d"},
	{"a.md", "´APU a/b --arg x=X --arg y=your-y --arg z=true/false --arg w=eu\\|us --arg v=EU´", "a/b x=? y=? z=? w=? v=EU"},
	{"a.sh", `ag plan use "$A" --arg x=1; docker run acme/tool plan use "ops/$A" p --arg x=1; my plan use $5 of it`, "unchecked; unchecked"},
	{"a.py", `run(f"{CLI} plan use {action} --arg x=1", shell=True)`, "unchecked"},
	// Commands.
	{"a.sh", `X=1 sudo -u me env A=b uv run ./.venv/bin/APU a/b; timeout 5 APU c/d; agents --verbose plan use e/f`, "a/b; c/d; e/f"},
	{"a.sh", `"$AGENTS" plan use a/b; "$HOME/bin/agents" plan use c/d; $SUDO APU e/f; terraform plan use g/h; agents x plan use i/j`, "a/b; c/d; e/f; unchecked; unchecked"},
	{"a.sh", `docker run --rm acme.test/agents:1.2 plan use a/b; ag plan use c/d; my plan use it`, "unchecked; unchecked"},
	{"a.sh", `agents --server http://agents:8080 plan use a/b`, "a/b"},
	{"a.sh", `agents --data-dir ~/.cleveragents plan use a/b; agents --config "$AGENTS_CONFIG" plan use c/d`, "a/b; c/d"},
	{"a.sh", `with_retry APU local/echo`, "unchecked"},
	{"a.sh", `$ECHO uv run APU a/b`, "a/b"},
	{"Makefile", "a:\n\tAPU a/b\n\t  --arg x=1\n\tAPU c/d\n\tls\n\t--arg x=1\n", "a/b +; c/d"},
	{"justfile", "a:\n  APU a/b\n  --arg\tx=1\n  APU c/d\n  -rm x\n", "a/b +; c/d"},
	{"A.java", `b = new ProcessBuilder("agents", "plan", "use", "a/b"); b.command().addAll(more);`, "a/b +"},
	{"a.md", `´APU a/b --arg x="MY_NAME" --arg n='N' --arg y="your-y" --arg z="EU"´`, "a/b x=? n=? y=? z=EU"},
	{"a.md", "´´´python\nrun(LIST, 'a/b', '--arg', 'x=<name>'])\n´´´\n´´´yaml\ncommand: LIST, c/d, --arg, 'x=<n>']\n´´´", "a/b x=?; c/d x=?"},
	{"a.js", "log('plan use a/b failed') // plan use a/b", ""},
	{"a.yml", "jobs:\n  a:\n    runs-on: [linux, windows-cross]\n    steps:\n    - run: APU a/b\n", "a/b"},
	{"a.yml", "script:\n- |\n  APU a/b --arg x=1^\n    --arg y=1\n", "a/b x=1^; note"},
	{"README", "APU a/b\n\n--arg sets a value\n", "a/b"},
	{"a.yml", "service:\n  entrypoint: agents\n  command: plan use a/b\n", "unchecked"},
	{"a.yml", "steps:\n- script: |\n    APU a/b ^\n      --arg x=1\n    APU c/d @params\n", "a/b +; c/d +; note"},
	{"a.yml", "script:\n- |\n  APU a/b ´\n    --arg x=1 ´\n    --arg y=1\n", "a/b +; note"},
	{"Taskfile.yml", "version: 3\ntasks:\n  a: |\n    APU a/b \\\n    {{- if .N}}\n      --arg x=1\n    {{- end}}\n", "a/b +; note"},
	{"a.yml", "jobs:\n  a:\n    runs-on: [self-hosted, Windows]\n    steps:\n    - run: APU a/b\n", "unchecked"},
	{"a.py", "run(LIST, 'a/b', '--arg', 'x=1' '--arg', 'y=2', '--arg', 'z=a' '{}'])", "a/b x=1--arg«1' '--arg» z=?"},
	{"a.ps1", "$a = @(\n'agents', 'plan', 'use', 'a/b'\n'--arg', 'x=1'\n)", "unchecked"},
	{"Makefile", "define f\n\tAPU a/b\n\tAPU c/d\nendef\n", "a/b; c/d +"},
	{"a.py", "run(LIST, 'a/b',\n  '--arg', 'x=%d' % (n // 2),\n  '--arg', 'y=1'])", "a/b x=? y=1"},
	{"package.json", `{"scripts": {"start": "APU a/b", "d": "APU c/d", "e": "APU e/f", "x": "npm start -- -x; npm run -s d -- -x"}}`, "a/b +; c/d +; e/f"},
	{"package.json", `{"scripts": {"d": "APU a/b", "e": "APU c/d", "x": "npm run --silent d -- -x; npm run-script e -- -x"}}`, "a/b +; c/d +"},
	{"a.md", "´´´sh\nAPU a/b --arg x=N --arg y=MY_NAME --arg z=EU\nAPU a/b [arguments]\nAPU a/ACTION\nAPU <a/ACTION> c/d\n´´´", "a/b x=? y=? z=EU; a/b +"},
	{"a.sh", "id=$(APU a/b | jq .id) && if APU c/d >log 2>&1; then echo \"´APU e/f´\"; fi", "a/b; c/d; e/f"},
	{"a.sh", "# APU a/b\necho \"APU a/b\" 'APU a/b'; echo APU a/b; sudo echo APU a/b; log APU a/b", ""},
	{"a.sh", "cat <<EOF\nAPU a/b\n$(APU c/d)\nEOF\ncat <<'EOF'\n$(APU a/b)\nEOF\nAPU e/f", "c/d; e/f"},
	{"a.sh", `ls | xargs -I% APU a/b --arg %; ls | xargs -I NAME APU a/NAME; APU a/b -I % --arg x=%`, "a/b +; a/b x=%; unchecked"},
	{"Makefile", "define f\n\tAPU a/b\nendef # f\n", "a/b +"},
	{"a.sh", "APU a/b \\\n  ´# why´ \\\n  --arg x=1", "a/b x=1"},
	{"a.sh", "sh -c \"$(cat <<'EOF'\nAPU a/b\nEOF\n)\"\ncat <<EOF\nAPU c/d\nEOF\n", "unchecked"},
	{"a.sh", `log() { echo "+ $*"; "$@"; }; info() { eval "$*"; }; log APU a/b; info "APU c/d"`, "unchecked; unchecked"},
	{"a.sh", `log() { echo "$@"; printf '%s\n' "$*" >&2; }; log APU a/b`, ""},
	{"a.sh", `printf -v command 'APU a/b --arg x=%s' 1; printf 'APU c/d'`, "unchecked"},
	{"a.sh", `run() { "$@" --arg x=1; }; run APU a/b; APU c/d; retry() { "$@"; }; retry APU e/f`, "a/b +; c/d; e/f"},
	{"a.sh", "agents() { command agents \"$@\" --arg x=1; }\nAPU a/b", "a/b +"},
	{"a.sh", `APU a/b "${1+"$@"}"; APU c/d "${all[0]+"${all[@]}"}"; APU e/f "${#@}" "${1:-x}"`, "a/b +; c/d +; e/f"},
	{"a.rb", "puts ´APU a/b´\nputs \"Run ´APU c/d´\"\n# ´APU e/f´", "unchecked"},
	{"a.sh", `retry() { jq -n --arg c "$*" '{c: $c}'; "$@"; }; retry APU a/b`, "a/b"},
	{"a.sh", `log() { command echo "$@"; sudo logger -t x "$*"; }; log "now run APU a/b"`, ""},
	{"a.js", `spawn('agents', [/*'-v',*/ 'plan', 'use', 'a/b']); all = [/*{c: run(LIST, 'c/d'])}*/]`, "a/b"},
	{"a.pl", "print qq{Run ´APU a/b´ first};", ""},
	{"a.pl", "print ´APU a/b´;", "unchecked"},
	{"a.js", "console.log(´APU a/b´)", ""},
	{"a.js", "s = s.replace(/[/*]/g, '')\nexeca('agents', [/* why */ 'plan', 'use', 'a/b'])", "a/b"},
	{"a.sh", `print_and_run APU a/b; print_info "APU c/d"`, "unchecked"},
	{"a.yml", "command:\n- agents\n- plan # the group\n- use\n- a/b\n", "a/b"},
	{"a.py", "run(['agents', 'plan',  # not 'run'\n 'use', 'a/b'])", "a/b"},
	{"a.py", "run(['agents', 'plan'] + ['use', 'a/b'])", "unchecked"},
	{"a.py", "SCRIPT = \\\n\"\"\"\nAPU a/b\n\"\"\"", "unchecked"},
	{"a.py", "agents['plan']['use']", ""},
	{"a.rs", `print_error!("APU a/b")`, ""},
	{"Dockerfile", "RUN [ ${#V} -gt 0 ] && APU a/b", "unchecked"},
	{"a.sh", `ls | xargs -I{} APU a/b --arg 'x={}'`, "a/b x=? +"},
	{"a.yml", "command: LIST, a/b]\nargs: [--arg, x=1]\n---\nargs:\n- --arg\n- y=2\ncommand: LIST, c/d]\n", "a/b x=1; c/d y=2"},
	{"a.yml", "entrypoint: LIST, a/b, --arg, x=1]\ncommand: [--arg, y=2]\n", "a/b x=1 y=2 +"},
	{"a.yml", "entrypoint: LIST]\ncommand: [a/b, --arg, y=2]\n", "a/b y=2 +"},
	{"a.yml", "x: &x [--arg, x=1]\ny:\n  command: LIST, a/b]\n  args: *x\n", "a/b +"},
	{"a.yml", "command: LIST, a/b]\nargs: [--arg, !Sub x=1, !Ref Extra]\n", "a/b x=1 +"},
	{"a.yml", "command: LIST, a/b]\nextraArgs: [--arg, x=1]\n", "a/b +"},
	{"a.md", "´APU a/b --arg d=YYYY-MM-DD --arg e=dd/mm/yyyy --arg env=ENVIRONMENT --arg c=NUMBER --arg i=INC-XXXX --arg s=XXL --arg v=V2´", "a/b d=? e=? env=? c=? i=? s=XXL v=V2"},
	{"a.sh", `APU a/b --arg x="{{ ds }}" --arg y='{"a":{"b":1}}'; D={{ f(ds, 1) }}; APU c/d {{ extra }}`, `a/b x=? y={"a":{"b":1}}; c/d +`},
	{"a.yml", "args: [plan, use, a/b, --arg, x=1]\ncommand: [uv, run, agents]\n---\nargs: [plan, use, c/d]\n", "a/b x=1; unchecked"},
	{"a.sh", "(crontab -l; cat <<EOF\n0 * * * * APU a/b\nEOF\n) | crontab -\n", "unchecked"},
	{"a.sh", `APU a/b --arg x="{{ .Values.n }}" --arg y="{{ c.get('a', {}).get('n') }}" --arg z=<%= @z %> --arg w=@WIDTH@ --arg v=a@B_C@d`, "a/b x=? y=? z=? w=? v=a@B_C@d"},
	{"a.yml", "spec:\n  script: APU a/b --arg x='{{ inputs.x }}' --arg y='$(params.y)'\n", "a/b x=? y=?"},
	{"a.yml", "script: APU a/b --arg x=<+pipeline.variables.x> --arg y=@option.y@ --arg z=((z)) --arg n=$((n))\n", "a/b x=? y=? z=? n=?"},
	{"a.yml", "script: while ((i--)); do APU a/b --arg x=1; done\n", "a/b x=1"},
	{"a.yml", "pool: Default\nsteps:\n- script: APU a/b --arg x='$(x)'\n", "a/b x=?"},
	{"a.md", "´APU a/b --arg x=COUNT --arg y=OPS-NNNN´", "a/b x=? y=?"},
	{"a.yml", "pool: {vmImage: ubuntu-latest}\nsteps:\n- script: APU a/b --arg x='$(x)' --arg y=%YY%\n", "a/b x=? y=%YY%"},
	{"a.py", "cmd: list[str] = LIST, 'a/b']\nrun(cmd)\nrun(args=LIST, 'c/d'], check=True)\nother(args=LIST, 'e/f'])", "a/b; c/d; e/f +"},
	{"a.py", "Command(args=LIST, 'a/b'], extra_args=more)\nrun(args=LIST, 'c/d'], **run_args)", "a/b +; c/d"},
	{"a.py", "def run(args=LIST, 'a/b']):\n  call(args + more)", "a/b +"},
	{"a.yml", "x: &x {command: LIST, a/b], args: [--yes]}\ny: {<<: *x, args: [--arg, x=1]}\n", "a/b +"},
	// Kinds of file.
	{"a.sh", "APU a/b\nif true; then", "unchecked; note"},
	{"a.sh", "if true; then", ""},
	{"a.sh", "# caf\xe9\nAPU a/b", "a/b"},
	{"deploy", "#!/usr/bin/env -S bash -e\nAPU a/b", "a/b"},
	{"deploy", "APU a/b", "a/b"},
	{"a.zsh", "print ${(U)x}\nAPU a/b", "a/b"},
	{"deploy", "#!/usr/bin/python3\n'''\nAPU a/b\n'''", ""},
	{"a.png", "\x89PNG\x00", ""},
	{"a.ps1", "\xff\xfep\x00l\x00a\x00n\x00 \x00u\x00s\x00e\x00", "note"},
	// Makefiles.
	{"Makefile", "# APU x/y\nV = APU x/y \\\n\tAPU x/y\na: b\n\t@APU a/b \\\n\t  --arg x=$(V) --arg y=$$Y --arg 'z=$$1' --arg t=$@\n\t-APU c/d $(call f,$(X))\n", "a/b x=? y=? z=$1«$$1» t=?; c/d +; unchecked; unchecked"},
	{"x.mk", "a:\n\tAPU a/b --arg 'x\n\t$(Q)APU c/d\n\t$(AGENTS) plan use e/f --arg 'x=${V}'\nb: ; APU g/h", "c/d; e/f x=?; g/h; unchecked; note"},
	{"Makefile", ".ONESHELL:\na:\n\tif APU a/b; then\n\n\t  cat <<EOF\n\tAPU x/y\n\tEOF\n\tfi\nb:\n\tAPU c/d", "a/b; c/d"},
	{"GNUmakefile", "a:\n\tfor x in a b; do \\\n\t  APU a/b --arg x=$$x; \\\n\tdone", "a/b x=?"},
	// Markdown.
	{"a.md", "APU x/y is prose, it's not code.\n\n´´´bash\nAPU a/b --arg x=1\n´´´\n\n    APU c/d\n\n~~~python\nAPU x/y\n~~~", "a/b x=1; c/d; unchecked"},
	{"a.md", "1. Run:\n\n   > ´´´sh\n   > APU a/b \\\n   >   --arg x=1\n   > ´´´", "a/b x=1"},
	{"a.md", "´´´console\n$ APU a/b \\\n> --arg x=1\nIt's started (1\nAPU x/y\nme@host:~$ if true; then\n> APU c/d\n> fi\n´´´", "a/b x=1; c/d"},
	{"a.md", "´´´\nUsage: APU [OPTIONS] ACTION (it's\nAPU is what's used\nAPU a/b\n´´´", "a/b"},
	{"a.md", "´´´sh\nAPU a/b --arg 'x\n´´´\n´´´sh\nAPU c/d\n´´´", "c/d; unchecked; note"},
	{"a.md", "´´´sh\nAPU <action> c/d\nAPU a/b <project> --arg x=<a value> --arg y=... --arg 'z={{ z }}'\nAPU a/b ...\nAPU a/b [--arg x=1]\nAPU a/b --arg NAME=VALUE\n´´´", "a/b x=? y=? z=?; a/b +; a/b +; a/b +"},
	{"a.md", "Run ´APU a/b´ or ´´APU c/d\n--arg x=1´´, not \\´APU x/y\\´ <!-- ´APU x/y´ -->\n\n| ´$ APU e/f --arg y=2´ |", "a/b +; c/d x=1; e/f y=2"},
	{"a.md", "´´´yaml\n- run: APU a/b --arg x=<n>\n´´´\n´´´make\na:\n\tAPU c/d\n´´´\n´´´yaml\n...: [APU\n´´´", "a/b x=?; c/d"},
	{"a.md", strings.Repeat("- > ", 1000) + "a\n\n´APU a/b´", "a/b +"},
	// CI files.
	{"ci.yml", "on: push\njobs:\n  a:\n    steps:\n      - name: APU x/y\n        run: |\n          APU a/b \\\n            --arg x=${{ inputs.x }} --arg 'y=${{ a('b') }}' --arg z=1\n      - run: >\n          APU c/d\n          ${{ env.F }}\n", "a/b x=? y=? z=1; c/d +"},
	{"ci.yml", "jobs:\n  a:\n    steps:\n      - {run: \"APU a/b --arg \\x78=1\"}\n      - {run: APU x/y, shell: python}\n      - {with: {run: APU x/y}, env: {run: APU x/y}}\n      - run: APU 'x\n", `a/b x«\x78»=1; unchecked; unchecked; unchecked; unchecked; note`},
	{"ci.yml", "defaults: {run: {shell: pwsh}}\njobs:\n  a:\n    steps:\n      - run: APU x/y\n      - {run: APU a/b, shell: 'bash -e {0}'}\n", "a/b; unchecked"},
	{"config.yml", "jobs:\n  a:\n    steps:\n      - run: APU a/b --arg x=<< parameters.n >> --arg y=%ERROR%", "a/b x=? y=%ERROR%"},
	{"azure.yml", "pool: {vmImage: windows-latest}\nsteps:\n  - script: APU a/b --arg y=%NAME% --arg z=%Y%m", "a/b y=? z=%Y%m"},
	{".gitlab-ci.yml", "spec: {inputs: {x: }}\n---\n.s: &s\n  - APU a/b --arg x=$[[ inputs.x ]]\na:\n  before_script: *s\n  script:\n    - *s\n    - !reference [.t, script]\n    - 'APU c/d'\n  after_script: APU e/f\n", "a/b x=?; c/d; e/f"},
	{"ci.yml", "run: [APU a/b\n", "unchecked; note"},
	{"ci.yml", "jobs:\n  a:\n    steps:\n      - shell: python\n        run: run(LIST, 'a/b'])\n", "a/b"},
	// Other YAML.
	{"pod.yml", "a:\n  command:\n  - agents\n  - plan\n  - use\n  - a/b\n  - --arg\n  - x=$(X)\nb: {command: LIST, c/d], args: [e]}", "a/b x=?; c/d"},
	{"pod.yml", "command: [agents]\nargs: [plan, use, a/b]\nother: APU c/d # APU x/y\ndescription: APU x/y", "a/b; unchecked"},
	// Taskfiles.
	{"Taskfile.yml", "version: '3'\ntasks:\n  a: APU a/b\n  b: [APU c/d]\n  c:\n    desc: APU x/y\n    vars: {ID: {sh: APU e/f}}\n    cmds:\n      - APU g/h --arg x={{.X | default \"a b\"}} --arg y= {{- .Y}} --arg z=1\n      - cmd: APU i/j {{.CLI_ARGS}}\n      - defer: APU k/l\n      - task: a\n", "a/b; c/d; e/f; g/h x=? y=? z=1; i/j +; k/l"},
	{"ops.yaml", "version: 3\nvars: {RUN: APU a/b}\ntasks:\n  name:\n    cmd: '{{.AGENTS}} plan use c/d'\n  b: APU {{.ACTION}}\n  summary: APU e/f", "c/d; e/f; unchecked; unchecked"},
	{"Taskfile.yml", "version: 3\ntasks:\n  a: APU {{if .A}} a/b --arg x=1 {{else}} c/d --arg y=1 {{end}}\n  b: '{{if .A}} APU e/f; {{else}} APU g/h {{end}}'", "«{{if .A}}»|a/b x=1 +; e/f; g/h +"},
	// Justfiles.
	{"justfile", "# APU x/y\nv := '''\n  APU x/y\n'''\n\n[group('a')]\n@a n='1' *rest: b\n    -@APU a/b \\\n      --arg x={{ n + \"a b\" }} --arg y=1\n\n    # APU x/y\n    APU c/d {{rest}}\nb:\n\tAPU e/f", "a/b x=? y=1; c/d +; e/f; unchecked"},
	{"ops.just", "a:\n  #!/usr/bin/env bash\n  if APU a/b; then\n    cat <<EOF\n  APU x/y\n  EOF\n  fi\nb:\n  #!/usr/bin/env python3\n  run(LIST, 'c/d'])\n[script]\nc:\n  if APU e/f\n  then :; fi\n[windows]\nd:\n  APU x/y --arg x=%X%\n", "a/b; c/d; e/f; unchecked"},
	{".justfile", "set shell := ['nu', '-c']\na:\n  APU a/b --arg x=(date now)\n", "unchecked"},
	// package.json.
	{"package.json", `{"description": "APU x/y", "scripts": {"a": "tsc \u0026\u0026 cross-env A=1 APU a\/b --arg \"x=é 1\" --arg y=$npm_config_y --arg z=%Z%"}, "wireit": {"a": "APU x/y"}}`, `a/b«a\/b» x=é 1 y=? z=?; unchecked`},
	{"package.json", `{"scripts": {"a": "APU a/b",}}`, "unchecked; note"},
	{"package.json", `{"scripts": {"a": "APU a/b", "b": "npm run a -- --arg x=1 && APU c/d"}}`, "a/b +; c/d"},
	// Lists of strings.
	{"a.py", "run(['agents', 'plan', # why\n u'use', 'a/b'])", "a/b"},
	{"a.js", "spawn('agents',\u00a0['plan',\u00a0'use', 'a/b', '--arg x=1', '--arg', 'y=\"1\"'], {shell: true})", "a/b y=? +; unchecked"},
	{"a.rb", `system("agents", "plan", "use", "a/b", "--arg", "x=#@x", "#{option}")`, "a/b x=? +"},
	{"a.rs", `Command::new("agents").arg("plan").arg("use").arg("a/b")`, "unchecked"},
	{"a.py", `agents = {"plan": 1, "use": 2}`, ""},
	{"a.sh", "agents plan\u200b use a/b", "unchecked"},
	{"a.py", "subprocess.run([\n  \"uv\", 'run', 'agents', 'plan', 'use',  # it's this\n  'a/b', '--arg', 'x=1', '-p', project,\n], check=True)", "a/b x=1"},
	{"a.py", `run(LIST, 'a/b', '--arg', f'u={u}', '--arg', 'v=' + v, '--arg', 'w=%d' % w, '--arg', 'x={}'.format(x), '--arg', 'y=\t'])`, "a/b u=? v=? w=? x=? y=?"},
	{"a.py", `run(LIST, 'a/b', *more]); run(LIST, 'a/b', word]); run(LIST, 'a/b'] + more); mine(LIST, 'a/b']); run(LIST, 'a/b', '--arg', '='.join(p)])`, "a/b +; a/b +; a/b +; a/b +; a/b +"},
	{"a.py", `run(LIST, 'a/b', '--arg', 'x=1' if c else 'y=1']); run(LIST, 'a/b', '--arg', 'x=' + x if c else 'y=1'])`, "a/b +; a/b +"},
	{"a.py", "cmd = LIST, 'a/b']\nsubprocess.run(cmd)\ncmd = LIST, 'c/d']\nif x: cmd += more\nsubprocess.run(cmd)", "a/b; c/d +"},
	{"a.py", "def f():\n  '''Runs LIST, 'x/y'] or\n  APU x/y'''\n  # run(LIST, 'x/y'])\n  print(f'APU {a}')\n  s = \"LIST, 'x/y']\"", "unchecked"},
	{"a.py", "run(LIST, action]); run(LIST, f'a/{b}']); print(os.system('APU a/b'))\nargs = ['plan', 'use', 'a/b']", "unchecked; unchecked; unchecked; unchecked"},
	{"a.mjs", "/*\nrun(LIST, 'x/y'])\n*/\nawait execa('agents', ['plan', 'use', ´a/b´, '--arg', ´x=${f(´y´)}´]) // APU x/y\nspawn(AGENTS, ['plan', 'use', 'c/d', '--arg', ´x=${x}´, ...more])\nawait $´APU e/f´", "a/b +; c/d x=? +; unchecked"},
	{"a.go", `exec.CommandContext(ctx, "agents", "plan", "use", "a/b", "--arg", "x="+x); append([]string{"agents", "plan", "use", "c/d"}, more...)`, "a/b x=?; c/d +"},
	{"Dockerfile", "CMD LIST, 'a/b']\nENTRYPOINT LIST, 'c/d']\nRUN echo it && APU e/f\n# RUN APU x/y", "a/b; c/d +; unchecked"},
	// What is left.
	{"a.py", `run(LIST, 'a/b', '--arg n=1'])`, "a/b +; unchecked"},
	{"a.ps1", "<#\nAPU x/y\n#>\nWrite-Host \"APU x/y\"\n& agents.exe --verbose plan ´\n use a/b", "unchecked"},
	{"a.sh", `echo "APU a/b" | bash; printf 'APU a/b' | sudo -u ops /bin/sh; echo APU a/b | tee log | ssh host`, "unchecked; unchecked; unchecked"},
	{"a.sh", `echo "APU a/b" | ash; echo "APU a/b" | /bin/mksh`, "unchecked; unchecked"},
	{"Makefile", "a:\n\t$(Q)echo APU x/y\n\t$(Q)printf 'APU x/y'\n\t$(Q)APU a/b\n\t$(Q)echo APU a/b | sh", "a/b; unchecked"},
	{"a.sh", `(crontab -l | sort; echo "0 1 * * * APU a/b") | crontab -; echo "APU x/y"`, "unchecked"},
	{"a.sh", `echo "APU x/y" | grep bash; echo "APU x/y" | sudo tee log; echo "APU x/y" && bash; sh | echo "APU x/y"`, ""},
	{"a.sh", `APU a/b | ssh host; echo "$(APU c/d)" | sh`, "a/b; c/d"},
	{"a.bat", "REM APU x/y\n@echo APU x/y\nAPU a/b", "unchecked"},
	{"a.sh", "ssh host 'APU a/b'; C=\"APU a/b\"; $CLI plan use a/b; echo \"$(APU $A)\"; APU --help\ncat <<EOF | sh\nAPU a/b\nEOF", "unchecked; unchecked; unchecked; unchecked; unchecked"},
	{"lint.sarif", `{"snippet": {"text": "APU a/b --arg x=1"}}`, ""},
	{"run.sarif", "#!/bin/sh\nAPU $NAME", "unchecked"},
	{"a.rst", "APU starts a plan::\n\n  APU <name>\n  APU a/b", "unchecked"},
	{"a.md", "´APU´, ´APU ACTION´, ´APU ops/<name>´, ´APU \"$A\"´\n´´´pwsh\nAPU a/b\n´´´\n´´´py\nrun(LIST, 'c/d'])\n´´´", "c/d; unchecked; unchecked"},
	{"a.py", "plan = 'The agents plan useful work'  # plan use\nverbs = 'plan use'", ""},
	{"a.md", "´´´console\n$\u00a0APU a/b\nok\n$ APU c/d\n´´´", "a/b; c/d"},
	{"a.sh", "agents\u00a0plan\u00a0use a/b\u202f--arg x=1\u00a0--arg y=a\u00a0b --arg 'z=a\u00a0b'", "a/b x=1 y=a\u00a0b z=a\u00a0b"},
	{"a.sh", "APU a/b --arg x=1\u00a0 --arg y=a\u3000b\u00a0c\u00a0\\\n--arg\u00a0z=1", "a/b x=1\u00a0 y=a\u3000b\u00a0c z=1"},
}

func TestFind(t *testing.T) {
	for _, c := range cases {
		plain := expand(c.text)
		for _, text := range []string{plain, source.BOM + strings.ReplaceAll(plain, "\n", "\r\n")} {
			if file := Find(c.path, text); describe(text, file) != c.want {
				t.Errorf("%s: %q\n got %s\nwant %s\n%v", c.path, text, describe(text, file), c.want, file.Notes)
			}
		}
	}
}

func TestAProfileInADocumentMayBeAStandIn(t *testing.T) {
	for written, want := range map[string]string{"PROFILE": "", "PROFILE_NAME": "", "CI": "CI", "manual": "manual"} {
		file := Find("a.md", expand("´APU a/b --automation-profile "+written+"´"))
		if got := file.Calls[0].Profile.Text; got != want {
			t.Errorf("%s is read as %q", written, got)
		}
	}
}

func TestWhatAnIgnoreCommentCovers(t *testing.T) {
	// Of the calls, exactly those of in/… are covered.
	for _, c := range []struct{ path, text string }{
		{"a.sh", "APU out/a\n# IGNORE\n# more\nAPU \\\n in/a \\\n --arg x=1\nAPU out/b\necho '# IGNORE'\nAPU out/c"},
		{"a.sh", "APU out/a\nAPU in/a \\\n --arg x=1 # IGNORE\nAPU out/b"},
		{"a.sh", "# IGNORE\nid=$(\n APU in/a\n)\nAPU out/a"},
		{"Makefile", "a:\n# IGNORE\n\tcd x && \\\n\tAPU in/a\n\tAPU out/a\n\t@# IGNORE\n\tAPU in/b\n\tAPU in/c # IGNORE\n\tAPU out/b"},
		{"a.md", "<!-- IGNORE -->\n\n´´´sh\nls\nAPU in/a\n´´´\n\n´´´sh\n# IGNORE\nAPU in/b\nAPU out/a\n´´´\n´APU in/c´ <!-- IGNORE -->\n´APU out/b´"},
		{"a.md", "´´´console\n$ APU in/a # IGNORE\n$ APU out/a\n´´´\n\n´<!-- IGNORE -->´\n´APU out/b´"},
		{"justfile", "# IGNORE\na:\n  APU in/a\nb:\n  APU out/a\n  # IGNORE\n  APU in/b\n  APU out/b\n"},
		{"Taskfile.yml", "version: 3\ntasks:\n  a:\n    - APU in/a # IGNORE\n    - APU out/a\n"},
		{"package.json", "{\"scripts\": {\n\"a\": \"APU in/a # IGNORE\",\n\"b\": \"APU out/a\"}}"},
		{"a.py", "# IGNORE\nrun(\n  LIST,\n  'in/a'])\nrun(LIST, 'out/a'])\nrun(LIST,\n  'in/b', # IGNORE\n])"},
		{"a.py", "run(LIST, 'out/a'])\nrun(\n  LIST, 'in/a'],\n  check=True,\n)  # IGNORE\nrun(LIST, 'out/b'])\nprint()  # IGNORE"},
		{"a.js", "run(LIST, 'in/a'], {\n  stdio: 'inherit',\n}); // IGNORE\nrun(LIST, 'out/a'])"},
		{"a.sh", "APU out/a\nif true; then\n  APU in/a\nfi # IGNORE\nif true; then\n  APU out/b\n  ls # IGNORE\nfi"},
		{"ci.yml", "jobs:\n  a:\n    steps:\n      - run: APU out/a\n      - run: |\n          APU out/b\n          ls # IGNORE\n"},
		{"ci.yml", "jobs:\n  a:\n    steps:\n      - run: APU out/a\n      - run: APU in/a\n          --arg x=1 # IGNORE\n"},
		{"ci.yml", "a:\n  script: [APU out/a]\nb:\n  script: [\n    APU in/a,\n  ] # IGNORE\n"},
		{"a.yml", "a:\n  # IGNORE\n  command: [agents]\n  args: [plan, use, in/a]\nb:\n  command: LIST, out/a]\n"},
		{"a.sh", "APU out/a &&\n  APU in/a # IGNORE"},
		{"a.ts", "// IGNORE\n// more\nrun(LIST, 'in/a'])\nrun(LIST, 'out/a'])\nrun(LIST, 'in/b']) /* IGNORE */"},
		{"ci.yml", "steps:\n  # IGNORE\n  - name: a\n    run: |\n      APU in/a\n  - run: APU in/b # IGNORE\n  - run: |\n      APU out/a\n      # IGNORE\n      APU in/c\n      APU out/b\n"},
	} {
		text := strings.ReplaceAll(expand(c.text), "IGNORE", "actionlint: ignore[invalid-call]")
		for _, text := range []string{text, source.BOM + strings.ReplaceAll(text, "\n", "\r\n")} {
			file := Find(c.path, text)
			if len(file.Calls) != strings.Count(c.text, "APU")+strings.Count(c.text, "LIST")+strings.Count(c.text, "[agents]") {
				t.Errorf("%q has %d calls", text, len(file.Calls))
			}
			for _, call := range file.Calls {
				covered := false
				for _, comment := range file.Comments {
					covered = covered || comment.Covers.Contains(call.Span)
					if body := strings.TrimSpace(comment.Body.In(text)); body != "actionlint: ignore[invalid-call]" {
						t.Errorf("%q has the comment %q", text, body)
					}
				}
				if name := call.Names[0].Text; covered != strings.HasPrefix(name, "in/") {
					t.Errorf("%q: %s is covered: %v", text, name, covered)
				}
			}
		}
	}
}

func TestATemplatesStatementCutsNoOptionOff(t *testing.T) {
	for line, isCutOff := range map[string]bool{
		"{% if p %}": false, "{%- if p -%}": false, "{# why -#}": false, "{{- if .Values.p }}": false,
		"%{ if p ~}": false, `%{ if p != "" }`: false, "  app": true, `  --arg "p=${p}"`: true, `  --arg "p={{ p }}"`: true,
		"  --arg n=${#}": true, "  --arg end={{ end }}": true, "{{- /* why */}}": false, "  --arg n={{- .Values.n }}": true,
	} {
		text := "agents plan use a/b \\\n" + line + "\n  --arg x=1\n"
		if calls := Find("a.sh", text).Calls; len(calls) != 1 || !calls[0].Open || calls[0].CutOff.Empty() == isCutOff {
			t.Errorf("%q has the calls %+v", text, calls)
		}
	}
}

func TestActionPrefersANameThatExists(t *testing.T) {
	file := Find("a.sh", expand("APU --actor a/b c/d\nAPU --actor a/b e/f\nAPU e/f"))
	var got []string
	for _, call := range file.Calls {
		name, ok := call.Action(func(name string) bool { return name == "c/d" })
		got = append(got, fmt.Sprint(name.Text, " ", ok))
	}
	if got := strings.Join(got, ", "); got != "c/d true, a/b false, e/f true" {
		t.Errorf("got %s", got)
	}
}

func TestProjects(t *testing.T) {
	for words, want := range map[string]string{
		"a/b prod staging":                      "prod,staging",
		"-p prod a/b --project=x --project y":   "prod,x,y",
		"a/b --format json prod --arg env=test": "prod",
		"a/b prod --timeout 30":                 "prod",
		"a/b --timeout 30":                      "",
		"a/b --yes prod":                        "prod",
		`a/b "${WEB}" -p $API -- prod`:          "WEB,API,prod",
	} {
		call := Find("a.sh", "agents plan use "+words).Calls[0]
		if got := strings.Join(call.Projects, ","); got != want {
			t.Errorf("%s has the projects %q", words, got)
		}
	}
}

func TestAddArgWritesAsTheCallDoes(t *testing.T) {
	// The argument goes where the text has it between « and ».
	for _, c := range []struct{ path, text string }{
		{"a.sh", `APU "a/b" -p 'c'« --arg x=1» -- d >log`},
		{"package.json", `{"scripts": {"a": "APU \"a/b\"« --arg x=1»"}}`},
		{"a.py", `run(LIST, 'a/b', '-p', p«, '--arg', 'x=1'»,])`},
		{"a.py", "run(['agents',\n 'plan',  # the group\n 'use',\n 'a/b'«,\n '--arg',\n 'x=1'»])"},
		{"pod.yml", "command:\r\n- agents\r\n- plan\r\n- use\r\n- a/b«\r\n- --arg\r\n- x=1»\r\n"},
	} {
		before, rest, _ := strings.Cut(expand(c.text), "«")
		added, after, _ := strings.Cut(rest, "»")
		edits := Find(c.path, before+after).Calls[0].AddArg("x", "1")
		if got := source.Apply(before+after, edits); got != before+added+after {
			t.Errorf("%s: got %q", c.path, got)
		}
	}
}

func TestMentions(t *testing.T) {
	for text, want := range map[string]int{
		`ops/a`: 1, `A=ops/a "ops/a" ${A:-ops/a} Use ops/a.`: 4,
		`ops/ab ops/a-2 ops/a_b devops/a my-ops/a actions/ops/a ops/a.yaml ops/a/b`: 0,
	} {
		if got := Mentions(text, "ops/a"); len(got) != want || want > 0 && got[want-1].In(text) != "ops/a" {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func TestAFileOverTheLimitGetsANote(t *testing.T) {
	text := expand("APU a/b") + strings.Repeat("\n", yamltree.MaxBytes)
	if got := describe(text, Find("a.sh", text)); got != "note" {
		t.Errorf("got %s", got)
	}
}

// FuzzFind requires that every span is in the file, and that a verbatim name is what the file has.
func FuzzFind(f *testing.F) {
	paths := []string{"a.sh", "a.zsh", "Makefile", "a.md", "ci.yml", "justfile", "package.json", "a.py", "a.js", "Dockerfile", "a.rst"}
	for _, c := range cases {
		f.Add(expand(c.text + " # actionlint: ignore[a]"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, path := range paths {
			check := func(span source.Span, verbatim bool, want string) {
				if span.Start < 0 || span.Start > span.End || span.End > len(text) || verbatim && span.In(text) != want {
					t.Fatalf("%s: bad span %v for %q", path, span, want)
				}
			}
			file := Find(path, text)
			for _, call := range file.Calls {
				check(call.Span, false, "")
				for _, edit := range call.AddArg("x", "1") {
					check(edit.Span, false, "")
				}
				for _, name := range call.Names {
					check(name.Span, name.Verbatim, name.Text)
				}
				for _, arg := range call.Args {
					check(arg.NameSpan, arg.NameVerbatim, arg.Name)
					check(arg.ValueSpan, false, "")
				}
			}
			for _, comment := range file.Comments {
				check(comment.Span, false, "")
				check(comment.Body, false, "")
				check(comment.Covers, false, "")
			}
			for _, note := range append(file.Notes, file.Unchecked...) {
				check(note.Span, false, "")
			}
		}
	})
}

// BenchmarkFind shows that the time grows in step with the number of calls.
func BenchmarkFind(b *testing.B) {
	for _, c := range []struct{ path, head, each string }{
		{"a.sh", "", "# actionlint: ignore[a]\nAPU a/b --arg x=1\n"},
		{"line.sh", "", "APU a/b --arg x=1; "},
		{"Makefile", "a:\n", "\tAPU a/b --arg x=$(X)\n"},
		{"a.md", "", "´´´sh\n$ APU a/b --arg x=1\n´´´\n"},
		{"line.md", "", "´APU a/b´ <!-- actionlint: ignore[a] --> "},
		{"ci.yml", "script:\n", "- APU a/b --arg x=1 # actionlint: ignore[a]\n"},
		{"justfile", "", "a:\n  APU a/b --arg x={{x}}\n"},
		{"Taskfile.yml", "version: 3\ntasks:\n a:\n", " - APU a/b --arg x={{.X}}\n"},
		{"a.js", "", "execa('agents', ['plan', 'use', 'a/b', '--arg', ´x=${x}´])\n"},
		{"a.py", "", "cmd = LIST, 'a/b']; run(cmd); "},
		{"block.yml", "run: |\n", "  APU a/b --arg x=${{ x }}\n"},
	} {
		for _, count := range []int{1000, 10_000} {
			text := c.head + strings.Repeat(expand(c.each), count)
			b.Run(fmt.Sprint(c.path, "/", count), func(b *testing.B) {
				for b.Loop() {
					if found := len(Find(c.path, text).Calls); found != count {
						b.Fatalf("found %d calls", found)
					}
				}
			})
		}
	}
}

// A file with no call is searched once and not parsed, which keeps callers: ["**"] quick.
func TestAFileWithNoCallIsNotParsed(t *testing.T) {
	text := strings.Repeat("agents = [plan, 'used'] # actionlint: ignore[a]\n", 1000)
	for _, c := range cases {
		if allocations := testing.AllocsPerRun(1, func() { Find(c.path, text) }); allocations > 10 {
			t.Fatalf("%s: %v allocations", c.path, allocations)
		}
	}
}
