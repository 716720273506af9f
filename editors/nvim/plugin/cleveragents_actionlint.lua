local name = 'cleveragents_actionlint'

for command, definition in pairs({
  ActionlintPreview = { 'preview', 'Show the action as an agent would be given it' },
  ActionlintReview = { 'review', 'Show the review of the branch' },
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

-- This is not in the config's on_attach, which a user's own replaces.
vim.api.nvim_create_autocmd('LspAttach', {
  group = vim.api.nvim_create_augroup(name .. '.nested', {}),
  desc = "Let nested workspaces share actionlint's server",
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    local path = vim.api.nvim_buf_get_name(event.buf)
    if client and client.name == name then
      vim.schedule(function() -- it may detach the buffer
        require(name .. '.nested').join(client, path)
      end)
    end
  end,
})

-- Completing ${} replaces the closing brace too, but Neovim's own completion leaves what follows the cursor.
vim.api.nvim_create_autocmd('CompleteDone', {
  group = vim.api.nvim_create_augroup(name .. '.completion', {}),
  desc = "Remove the brace that actionlint's completion replaces",
  callback = function()
    local item = vim.v.completed_item
    local id = type(item.user_data) == 'table' and vim.tbl_get(item.user_data, 'nvim', 'lsp', 'client_id')
    local client = id and vim.lsp.get_client_by_id(id)
    local line, column = vim.fn.line('.') - 1, vim.fn.col('.') - 1
    local is_doubled = vim.fn.getline('.'):sub(column, column + 1) == '}}'
    if client and client.name == name and is_doubled and item.word:match('}$') then
      vim.api.nvim_buf_set_text(0, line, column, line, column + 1, {})
    end
  end,
})
