#!/usr/bin/env bash
# Gives the SARIF of every marked case to Microsoft's validator and to reviewdog.
source "$(dirname "$0")/../lib.sh"

multitool=$tools/sarif-multitool-5.7
validator=$multitool/node_modules/@microsoft/sarif-multitool-linux/Sarif.Multitool
if [[ ! -x $validator ]]; then
  npm install --prefix "$multitool" --ignore-scripts --no-audit --no-fund --loglevel error @microsoft/sarif-multitool-linux@5.7
  chmod +x "$validator"
fi
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 # so that it needs no ICU

reviewdog_version=v0.20.3
reviewdog=$tools/reviewdog-$reviewdog_version
go_install "$reviewdog" "github.com/reviewdog/reviewdog/cmd/reviewdog@$reviewdog_version"

use_python
build_commands
checkout=$PWD
cases() { PYTHONPATH=$checkout/testdata/conformance python3 "$checkout/testdata/sarif/reviewdog_cases.py" "$@"; }

# report CODE FILE ARG... runs actionlint, which must exit with CODE. FILE's extension is the format.
report() {
  local status=0
  "$scratch/bin/actionlint" --format "${2##*.}" "${@:3}" >"$scratch/$2" 2>"$scratch/log" || status=$?
  [[ $status == "$1" ]] || fail "exit code $status for $2: $(cat "$scratch/log")"
}

# problems FILE prints what the validator finds, since it exits with 0 whatever that is.
problems() {
  "$validator" validate "$scratch/$1" --rule-kind 'Sarif;Gh' >"$scratch/log" 2>&1 || fail "$(cat "$scratch/log")"
  grep --quiet 'Analysis completed successfully' "$scratch/log" || fail "$(cat "$scratch/log")"
  # SARIF2005 asks for a home page and a release number, and there is neither yet.
  grep -E ': (error|warning) ' "$scratch/log" | grep -v ': warning SARIF2005:' || true
}

git init --quiet "$scratch/project"
cd "$scratch/project"
cases write
cp -r "$checkout/examples" .
mkdir empty broken
echo "rules: {no-such-rule: off}" >broken/.actionlint.yaml
report 1 all.json actions/*
report 0 clean.sarif examples
report 2 empty.sarif empty
report 2 failed.sarif broken missing.yaml
cd actions # the URIs must not depend on the working folder, or on how a path is given
report 1 all.sarif "$PWD"/*
cd ..

# A risky change, a deleted action, a broken call and a policy.
git init --quiet --initial-branch main "$scratch/changed"
cd "$scratch/changed"
cp -r "$checkout/testdata/demo-main/actions" "$checkout/examples/actions/licence-audit.yaml" .
git add --all
git -c user.name=Test -c user.email=test@example.com commit --quiet --message start
rm licence-audit.yaml
cp "$checkout/testdata/demo/actions/cleanup.yaml" actions
cp "$checkout/testdata/demo/weekly.sh" .
report 1 changes.sarif --against main --callers weekly.sh --config "$checkout/testdata/demo/policy.yaml"
[[ $(grep --count '^{"ruleId"' "$scratch/changes.sarif") == 5 ]] || fail "changes.sarif does not have the five findings"
cd "$scratch/project"

step "The validator, with its GitHub rules, accepts each log"
for log in all clean empty failed changes; do
  found=$(problems "$log.sarif")
  [[ -z $found ]] || fail "$found"
done

step "The validator refuses a log that was spoilt"
sed 's/"startLine":1,/"startLine":0,/' "$scratch/all.sarif" >"$scratch/spoilt.sarif"
[[ $(problems spoilt.sarif) == *": error "* ]] || fail "it found no error"

step "reviewdog reads the findings and the fixes at the right places"
"$reviewdog" -f=sarif -reporter=rdjsonl -filter-mode=nofilter <"$scratch/all.sarif" >"$scratch/reviewdog.jsonl"
cases compare "$scratch/all.json" "$scratch/reviewdog.jsonl"
