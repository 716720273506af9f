#!/usr/bin/env bash
# Builds a snapshot release of the last commit, and uses its Linux archive outside the checkout.
source "$(dirname "$0")/../lib.sh"
conda_install goreleaser goreleaser=2.11

step "goreleaser builds a snapshot"
git clone --quiet . "$scratch/source"
cd "$scratch/source"
git remote remove origin
"$tools/goreleaser/bin/goreleaser" release --snapshot --clean >"$scratch/log" 2>&1 || fail "$(cat "$scratch/log")"
[[ -z $(git status --porcelain) ]] || fail "the release left files that git does not ignore"
dist=$PWD/dist
version=$(sed -E 's/.*"version":"([^"]+)".*/\1/' "$dist/metadata.json")
(cd "$dist" && sha256sum --check --quiet checksums.txt)

for target in {linux,darwin,windows}_{amd64,arm64}; do
  step "The archive for $target is complete, and built without cgo"
  mkdir "$scratch/$target"
  cd "$scratch/$target"
  archive=$dist/actionlint_${version}_$target
  if [[ $target == windows_* ]]; then
    suffix=.exe
    python3 -m zipfile --extract "$archive.zip" .
  else
    suffix=
    tar --extract --file "$archive.tar.gz"
  fi
  for file in README.md LICENSE THIRD_PARTY_NOTICES.txt completions/{actionlint.{bash,fish,ps1},_actionlint}; do
    [[ -s $file ]] || fail "$file is missing or empty"
  done
  for binary in actionlint{,-lsp}"$suffix"; do
    settings=$(go version -m "$binary")
    for setting in CGO_ENABLED=0 "GOOS=${target%_*}" "GOARCH=${target#*_}"; do
      [[ $settings == *"$setting"* ]] || fail "$binary was not built with $setting"
    done
    while read -r module; do
      grep --quiet --fixed-strings "= $module: " THIRD_PARTY_NOTICES.txt || fail "there is no licence notice for $module"
    done < <(awk '$1 == "dep" { print $2 "@" $3 }' <<<"$settings")
  done
done

step "The Linux binaries are static and stamped, and lint the examples"
cd "$scratch/linux_$(go env GOHOSTARCH)"
for binary in actionlint actionlint-lsp; do
  if ldd "$binary" >/dev/null 2>&1; then fail "$binary is linked dynamically"; fi
  said=$("./$binary" --version)
  [[ $said == "$binary $version" ]] || fail "$binary --version says '$said', not $version"
done
cp -r "$scratch/source/examples/actions" .
env -i ./actionlint ./actions
echo "readOnly: true" >actions/bad.yaml
status=0
found=$(env -i ./actionlint --format concise ./actions 2>&1) || status=$?
[[ $status == 1 && $found == *"actions/bad.yaml:1:1: "*"[camel-case-key]"* ]] || fail "exit code $status for a bad file: $found"
