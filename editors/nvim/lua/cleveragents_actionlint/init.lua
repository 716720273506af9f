-- What the server offers beyond Neovim's own LSP features: fixes in bulk, the preview, the review and a status.
local M = {}

local name = 'cleveragents_actionlint'

--- How long a write waits for the server to start, and then for its fixes.
M.timeout_ms = 3000

--- What each server last said of itself, by its client's ID: the git ref that it compares with, and its notes.
---@type table<integer, { against: string, notes: string[] }>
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
  if not vim.b[buffer].actionlint_gave_up then -- a server that has stopped would hold up every write
    vim.wait(M.timeout_ms, function()
      return attached() ~= nil
    end, 10)
  end
  vim.b[buffer].actionlint_gave_up = not attached()
  return attached(), 'its server is not running for this buffer'
end

--- The protocol ends a line at such a CR, and Neovim does not, so each edit after it would land on the wrong line.
---@param buffer integer
local function has_lone_cr(buffer)
  local ending = vim.bo[buffer].fileformat == 'dos' and '\r\n' or '\n'
  local text = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), ending)
  return text:find('\r[^\n]') ~= nil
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
  if reply.result and reply.result[1] and has_lone_cr(buffer) then
    return warn('applied no fixes: the file has a CR with no LF. Run `actionlint --fix`')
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
  local unsaved = require(name .. '.unsaved')
  local take_back = unsaved.lend(client, unsaved.unknown_to(client))
  client:exec_cmd({ title = 'Fix all in workspace', command = 'actionlint.fixWorkspace' }, nil, function(failure)
    take_back()
    if failure then
      warn('applied no fixes: ' .. failure.message)
    end
  end)
end

--- Opens a split with the action as an agent would be given it.
function M.preview()
  local client, reason = client_of(0)
  if not client then
    return warn('has no preview: ' .. reason)
  end
  require(name .. '.preview').show(client, vim.api.nvim_get_current_buf())
end

--- Returns the client of the nearest workspace that holds a path, or nil.
local function client_above(path)
  for folder in vim.fs.parents(path) do
    for _, client in ipairs(vim.lsp.get_clients({ name = name })) do
      if client.root_dir == folder then
        return client
      end
    end
  end
end

local function show_review(markdown, path)
  local buffer = require(name .. '.scratch').create('actionlint-review://branch')
  vim.api.nvim_buf_set_lines(buffer, 0, -1, true, vim.split(markdown, '\n', { trimempty = true }))
  vim.bo[buffer].modifiable = false
  vim.b[buffer].actionlint_reviewed = path
  local window = vim.api.nvim_open_win(buffer, true, { split = 'right', style = 'minimal' })
  vim.wo[window].linebreak = true
  vim.bo[buffer].filetype = 'markdown'
end

--- Returns a path in the project that the current buffer is about.
local function path_to_review()
  local own = vim.api.nvim_buf_get_name(0)
  -- A worktree's commit message is in the main checkout's .git, so its path says nothing of the project.
  local is_file = own ~= '' and vim.bo.buftype == '' and not vim.fs.normalize(own):find('/.git/', 1, true)
  return vim.b.actionlint_reviewed or is_file and own or vim.fs.joinpath(vim.fn.getcwd(), 'unnamed')
end

--- Opens a split with the review of the branch, as if every buffer were written.
function M.review()
  -- The review is of the whole project, so a buffer such as a commit message needs no server of its own.
  local path = path_to_review()
  local client, reason = client_above(path), nil
  if not client then
    client, reason = client_of(0)
  end
  if not client then
    return warn('has no review: ' .. reason)
  end
  client:request('actionlint/review', { uri = vim.uri_from_fname(path) }, function(failure, result)
    if failure then
      return warn('has no review: ' .. failure.message)
    end
    show_review(result.text, path)
  end)
end

--- Returns text for the status line, such as "actionlint against main, 1 note". It is empty without a server.
function M.status()
  local client = vim.lsp.get_clients({ bufnr = 0, name = name })[1]
  local status = client and M.statuses[client.id]
  if not status then
    return ''
  end
  local text = status.against == '' and 'actionlint' or 'actionlint against ' .. status.against
  if #status.notes > 0 then
    text = ('%s, %d %s'):format(text, #status.notes, #status.notes == 1 and 'note' or 'notes')
  end
  return text
end

--- From now on, applies every safe fix to an action before it is written.
function M.fix_on_save()
  vim.api.nvim_create_autocmd('BufWritePre', {
    group = vim.api.nvim_create_augroup(name .. '.fix_on_save', {}),
    desc = "Apply actionlint's safe fixes",
    callback = function(event)
      local options = vim.bo[event.buf]
      local is_attached = #vim.lsp.get_clients({ bufnr = event.buf, name = name }) > 0
      local is_enabled = not vim.lsp.is_enabled or vim.lsp.is_enabled(name) -- Neovim has it from 0.11.2
      local will_attach = is_enabled and options.filetype == 'yaml' and options.buftype == ''
      if options.modifiable and (is_attached or will_attach) then
        M.fix_all(event.buf)
      end
    end,
  })
end

return M
