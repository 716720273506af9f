-- The plain name "actionlint" belongs to the linter for GitHub workflows.
---@type vim.lsp.Config
return {
  cmd = { 'actionlint-lsp', '--stdio' },
  -- The server tells actions from other YAML, and is silent on the rest.
  filetypes = { 'yaml' },
  root_markers = { '.actionlint.yaml', '.git' },
}
