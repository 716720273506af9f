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
