#!/usr/bin/env bash
# Runs editors/nvim against the real server, in each supported release of Neovim.
source "$(dirname "$0")/../lib.sh"

build_commands

for release in 0.11 0.12; do
  step "Neovim $release"
  conda_install "nvim-$release" "nvim=$release"
  PATH=$scratch/bin:$PATH XDG_STATE_HOME=$scratch/state XDG_CACHE_HOME=$scratch/cache \
    timeout 900 "$tools/nvim-$release/bin/nvim" --clean --headless -n -l editors/nvim/test/run.lua </dev/null ||
    fail "editors/nvim in Neovim $release"
done

step "The README's two lines give a squiggle"
readme_block runtimepath >"$scratch/init.lua"
cp testdata/demo/deploy.yaml "$scratch/"
squiggles='vim.wait(60000, function() return #vim.diagnostic.get(0) == 2 end)'
PATH=$scratch/bin:$PATH XDG_STATE_HOME=$scratch/state "$tools/nvim-0.11/bin/nvim" --clean --headless -n \
  -u "$scratch/init.lua" "$scratch/deploy.yaml" -c "lua os.exit($squiggles)" </dev/null || fail "no squiggle"
