local name = 'cleveragents_actionlint'

for command, definition in pairs({
  ActionlintPreview = { 'preview', 'Show the action as an agent would be given it' },
  ActionlintFix = { 'fix_all', 'Apply the safe fixes to this buffer' },
  ActionlintFixWorkspace = { 'fix_workspace', 'Apply the safe fixes to every file' },
}) do
  vim.api.nvim_create_user_command(command, function()
    require(name)[definition[1]]()
  end, { desc = definition[2] })
end

-- Most colour schemes draw these token types like plain text.
for token_type, group in pairs({ parameter = 'Special', variable = 'DiagnosticWarn', operator = 'Comment' }) do
  vim.api.nvim_set_hl(0, ('@lsp.typemod.%s.substituted'):format(token_type), { link = group, default = true })
end
