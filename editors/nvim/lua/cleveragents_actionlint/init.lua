-- What the server offers beyond Neovim's own LSP features: fixing on save, fixing every file, and the preview.
local M = {}

local name = 'cleveragents_actionlint'

--- How long a write waits for the server to start, and then for its fixes.
M.timeout_ms = 3000

--- What each server last said of itself, by its client's ID: the git ref that it compares with, and its notes.
---@type table<integer, { against: string?, notes: string[]? }>
M.statuses = {}

local function warn(text)
  vim.notify('actionlint ' .. text, vim.log.levels.WARN)
end

--- Returns the buffer's client, or nil and the reason. It waits for a server that is still starting.
---@param buffer integer
---@return vim.lsp.Client?, string?
local function client_of(buffer)
  local function attached()
    return vim.lsp.get_clients({ bufnr = buffer, name = name })[1]
  end
  local cmd = vim.lsp.config[name].cmd
  if not attached() and type(cmd) == 'table' and vim.fn.executable(cmd[1]) == 0 then
    return nil, ('`%s` was not found'):format(cmd[1])
  end
  vim.wait(M.timeout_ms, function()
    return attached() ~= nil
  end, 10)
  return attached(), 'its server is not running for this buffer'
end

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
  }, M.timeout_ms, buffer)
  if not reply or reply.err then
    local reason = reply and reply.err.message or failure or 'the server has stopped'
    warn('applied no fixes: ' .. reason)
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
  buffer = buffer or vim.api.nvim_get_current_buf()
  local client, reason = client_of(buffer)
  if not client then
    return warn('applied no fixes: ' .. reason)
  end
  apply_safe_fixes(client, buffer)
end

--- Applies the safe fixes to every file of the workspace. The changed files become buffers, for :wall to write.
function M.fix_workspace()
  local client, reason = client_of(0)
  if not client then
    return warn('applied no fixes: ' .. reason)
  end
  client:exec_cmd({ title = 'Fix all in workspace', command = 'actionlint.fixWorkspace' })
end

--- Opens a split with the action as an agent would be given it.
function M.preview()
  local client, reason = client_of(0)
  if not client then
    return warn('has no preview: ' .. reason)
  end
  require(name .. '.preview').show(client, vim.api.nvim_get_current_buf())
end

--- From now on, applies every safe fix to an action before it is written.
function M.fix_on_save()
  vim.api.nvim_create_autocmd('BufWritePre', {
    group = vim.api.nvim_create_augroup(name .. '.fix_on_save', {}),
    desc = "Apply actionlint's safe fixes",
    callback = function(event)
      local options = vim.bo[event.buf]
      local is_attached = #vim.lsp.get_clients({ bufnr = event.buf, name = name }) > 0
      local will_attach = options.filetype == 'yaml' and options.buftype == ''
      if options.modifiable and (is_attached or will_attach) then
        M.fix_all(event.buf)
      end
    end,
  })
end

return M
