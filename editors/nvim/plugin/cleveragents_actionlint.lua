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

-- This is not in the config's on_attach, since that and a user's own would replace each other.
vim.api.nvim_create_autocmd('LspAttach', {
  group = vim.api.nvim_create_augroup(name .. '.attach', {}),
  desc = "Turn on actionlint's snippets, and let nested workspaces share its server",
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    local path = vim.api.nvim_buf_get_name(event.buf)
    if not client or client.name ~= name then
      return
    end
    vim.schedule(function()
      -- Without this, CTRL-X CTRL-O expands no snippet. It runs after a user's call, since the first one's options win.
      if vim.lsp.buf_is_attached(event.buf, client.id) then
        vim.lsp.completion.enable(true, client.id, event.buf)
      end
      require(name .. '.nested').join(client, path) -- it may detach the buffer
    end)
  end,
})

-- After :saveas Neovim gives the server the new name only once the file is written, which is too late for its fixes.
vim.api.nvim_create_autocmd('BufFilePre', {
  group = vim.api.nvim_create_augroup(name .. '.rename', {}),
  desc = "Tell actionlint's server a buffer's new name",
  callback = function(event)
    for _, client in ipairs(vim.lsp.get_clients({ bufnr = event.buf, name = name })) do
      vim.lsp.buf_detach_client(event.buf, client.id)
      vim.api.nvim_create_autocmd('BufFilePost', {
        buffer = event.buf,
        once = true,
        callback = function()
          vim.lsp.buf_attach_client(event.buf, client.id)
        end,
      })
    end
  end,
})

-- Completing in ${} replaces all up to the closing brace, but Neovim's own completion leaves what follows the cursor.
vim.api.nvim_create_autocmd('CompleteDone', {
  group = vim.api.nvim_create_augroup(name .. '.completion', {}),
  desc = "Remove the text that actionlint's completion replaces",
  callback = function()
    local item = vim.v.completed_item
    local id = type(item.user_data) == 'table' and vim.tbl_get(item.user_data, 'nvim', 'lsp', 'client_id')
    local client = id and vim.lsp.get_client_by_id(id)
    local line, column = vim.fn.line('.') - 1, vim.fn.col('.') - 1
    local rest = vim.fn.getline('.'):match('^}([%w_]*})', math.max(column, 1))
    if client and client.name == name and rest and item.word:match('}$') then
      vim.api.nvim_buf_set_text(0, line, column, line, column + #rest, {})
    end
  end,
})
