-- Shows the current action as an agent would be given it, in a split that follows edits.
local M = {}

local name = 'cleveragents_actionlint'

--- The preview's buffer, and that of the action in it. The action stays while other files are edited.
local preview, shown = -1, -1

---@param client vim.lsp.Client
---@param source integer
---@param use fun(text: string?) It is given nil if the buffer is not an action.
local function render(client, source, use)
  local params = { textDocument = vim.lsp.util.make_text_document_params(source) }
  client:request('actionlint/preview', params, function(_, result)
    use(result and result.text)
  end, source)
end

local function fill(text)
  if vim.api.nvim_buf_is_valid(preview) then
    vim.bo[preview].modifiable = true
    vim.api.nvim_buf_set_lines(preview, 0, -1, true, vim.split(text, '\n', { trimempty = true }))
    vim.bo[preview].modifiable = false
  end
end

local function client_of(buffer)
  return vim.lsp.get_clients({ bufnr = buffer, name = name })[1]
end

local function refresh()
  local source = shown
  local client = client_of(source)
  if not client then
    return fill('No preview: the file is closed, or the server is not running')
  end
  render(client, source, function(text)
    if source == shown then
      fill(text or 'No preview: the file is not an action')
    end
  end)
end

--- Shows the current buffer if it is an action, and otherwise the last one that was.
local function follow()
  local current = vim.api.nvim_get_current_buf()
  local client = client_of(current)
  if not client then
    return refresh()
  end
  render(client, current, function(text)
    if text and current == vim.api.nvim_get_current_buf() then
      shown = current
      fill(text)
    else
      refresh()
    end
  end)
end

local function open()
  preview = require(name .. '.scratch').create('actionlint-preview://action')
  vim.bo[preview].filetype = 'actionlint-preview'
  local window = vim.api.nvim_open_win(preview, false, { split = 'right', style = 'minimal' })
  for _, option in ipairs({ 'wrap', 'linebreak', 'breakindent' }) do
    vim.wo[window][option] = true
  end
  -- Any buffer may become an action, so every change that a server hears of counts.
  vim.api.nvim_create_autocmd({ 'BufEnter', 'LspNotify', 'LspDetach' }, {
    group = vim.api.nvim_create_augroup(name .. '.preview', {}),
    callback = function()
      if not vim.api.nvim_buf_is_valid(preview) then
        return true -- deletes this autocommand
      end
      vim.schedule(follow)
    end,
  })
end

--- Asks for the preview again, if it is open.
function M.update()
  if vim.api.nvim_buf_is_valid(preview) then
    refresh()
  end
end

---@param client vim.lsp.Client
---@param source integer
function M.show(client, source)
  render(client, source, function(text)
    if not text then
      vim.notify('actionlint: this buffer is not a CleverAgents action', vim.log.levels.WARN)
      return
    end
    -- The preview may be open in another tab page.
    if vim.api.nvim_buf_is_valid(preview) and vim.fn.bufwinid(preview) == -1 then
      vim.api.nvim_buf_delete(preview, {})
    end
    if not vim.api.nvim_buf_is_valid(preview) then
      open()
    end
    shown = source
    fill(text)
  end)
end

return M
