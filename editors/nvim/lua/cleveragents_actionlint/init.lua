-- Applies the server's safe fixes, on demand or on save.
local M = {}

local name = 'cleveragents_actionlint'
local timeout_ms = 3000

---@param client vim.lsp.Client
---@param buffer integer
local function apply_safe_fixes(client, buffer)
  local reply, failure = client:request_sync('textDocument/codeAction', {
    textDocument = vim.lsp.util.make_text_document_params(buffer),
    range = {
      start = { line = 0, character = 0 },
      ['end'] = { line = vim.api.nvim_buf_line_count(buffer), character = 0 },
    },
    context = { only = { 'source.fixAll.actionlint' }, diagnostics = {} },
  }, timeout_ms, buffer)
  if not reply or reply.err then
    local reason = reply and reply.err.message or failure or 'the server has stopped'
    vim.notify('actionlint applied no fixes: ' .. reason, vim.log.levels.WARN)
    return
  end
  for _, action in ipairs(reply.result or {}) do
    vim.lsp.util.apply_workspace_edit(action.edit, client.offset_encoding)
  end
end

--- Applies every safe fix, and returns once the buffer has them.
--- vim.lsp.buf.code_action() returns sooner, so a write would miss its edits.
---@param buffer? integer The current buffer by default.
function M.fix_all(buffer)
  buffer = buffer or 0
  for _, client in ipairs(vim.lsp.get_clients({ bufnr = buffer, name = name })) do
    apply_safe_fixes(client, buffer)
  end
end

--- From now on, applies every safe fix to an action before it is written.
function M.fix_on_save()
  vim.api.nvim_create_autocmd('BufWritePre', {
    group = vim.api.nvim_create_augroup(name .. '.fix_on_save', {}),
    desc = "Apply actionlint's safe fixes",
    callback = function(event)
      if vim.bo[event.buf].modifiable then
        M.fix_all(event.buf)
      end
    end,
  })
end

return M
