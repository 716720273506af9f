package calls

import (
	"strings"
	"testing"
)

func TestTheValuesOfAProfilesVariable(t *testing.T) {
	const input = "inputs:\n  profile:\n    description: Never use ci\n    default: manual\n" +
		"    options:\n      - review\n  stage:\n    default: ci\n"
	for _, c := range []struct{ variable, text, want string }{
		{`"$P"`, "P=ci; P=ops/own\nP ?= manual # not ci\n: ${P:-review}", "ci ops/own manual review"},
		{`"$P"`, `P="${1:-manual}"` + "\nP=${AGENT_PROFILE:-review}", "manual review"},
		{`"$P"`, "P=$(cat conf/profile); npm ci\nP=x STAGE=ci run --ci\nQ=ci\necho P=ci", ""},
		{"{{.P}}", "vars:\n  P: manual\n", "manual"},
		{`"$PROFILE"`, input, "manual"},
		{"${{ inputs.profile }}", strings.ReplaceAll(input, "\n", "\r\n"), "manual"},
		{"${{ github.event.inputs.profile || 'manual' }}", "", "manual"},
		{"${{ matrix.agent-profile }}", "agent-profile: [review, 'manual']", "review manual"},
		{`"$P"`, "P: ${{ vars.OTHER || 'manual' }}", "manual"},
		{"profile", `profile = os.environ.get("X", "manual")` + "\n" + `if profile == "ci": pass`, "manual"},
		{"profile", `profile = args.p or os.getenv("X") or "manual"`, "manual"},
		{"profile", `const profile: string = process.argv[2] ?? 'manual'`, "manual"},
		{"profile", `profile: Final[str] = "manual"` + "\n" + `profile: str | None = "ci"`, "manual ci"},
		{"profile", `profile: str = getenv("X", default="manual")`, "manual"},
		{"profile", `if profile == a or "ci" in b: stage = profile or "auto"`, ""},
		{`"$P"`, `P="${1:-${X:-manual}}"` + "\n" + `P=${1:-"review"}`, "manual review"},
		{`"${P:-${X:-manual}}"`, "", "manual"},
		{"profile", `else: profile = getenv("X", "ci")` + "\n" + `try: profile = a.p or "auto"`, "ci auto"},
		{"profile", `if not profile: mode = getenv("M", "ci")`, ""},
		{"profile", `def go(profile: str = "manual", stage="ci"):`, "manual"},
		{`"$PROFILE"`, "matrix:\n  profile:\n    - review\n    - 'ci'\n  os: [auto]", "review ci"},
		{`"$PROFILE"`, "profile:\n  # why\n  description: >\n    Not ci\n  default: manual\n", "manual"},
		{`"$PROFILE"`, "profile:\n  - review # not ci\n  - auto\n", "review auto"},
		{`"${P-x}"`, "P=ci", "ci"},
		{`"$P"`, `P=review # not "ci"` + "\n" + `: "${P:?one of manual, ci}"`, "review"},
		{`"$PROFILE"`, "compose --profile=ci\nprofile=ci\nprofile: ci\nprofile:\n  needs: [lint, ci]", ""},
		{"args.profile", `add("--profile", help="one of manual, ci", choices=["auto", "ci"])`, ""},
		{"args.profile", `p.add_argument("--profile", default="manual")`, "manual"},
		{"args.profile", `p.add_argument("-p", "--profile", default="manual")`, "manual"},
		// As formatters wrap them.
		{"args.profile", "add(\n  \"--profile\",\n  help=\"Not \"\n  \"ci\",\n  default=\"manual\",\n)", "manual"},
		{"args.profile", "[opt(\"--stage\"),\nopt(\n  \"--to\",\n),\nopt(\"--profile\", default=\"manual\")]", "manual"},
		{"args.profile", "[opt(\"--profile\", dest=\"p\"),\nopt(\"--stage\", default=\"ci\")]", ""},
		{"args.profile", "add(\n  \"--profile\",\n  help=\"Any\",\n)\nadd(\"--stage\", default=\"ci\")", ""},
		{"profile", "profile = os.environ.get(\r\n  \"X\",\r\n  \"manual\",\r\n)", "manual"},
		{"profile", "profile = (\n  args.p\n  or os.getenv(\"X\")\n  or \"manual\"\n)", "manual"},
		{"profile", "const profile =\n  process.env.X ??\n  \"manual\";", "manual"},
		{"${{ inputs.profile }}", "profile: {type: string, default: manual}\nstage: {default: ci}", "manual"},
		{"${{ inputs.profile }}", "profile:\n  {\n    type: string,\n  }\nstage: {default: ci}", ""},
		{"${{ matrix.profile }}", "profile:\n  [\n    review,\n    \"manual\",\n  ]", "review manual"},
	} {
		var got []string
		for _, stray := range (Scan{}).StrayProfiles("a.sh", c.text+"\nrun --automation-profile "+c.variable) {
			got = append(got, stray.Text)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
