-- Shows an action as an agent would be given it, in a split that follows edits.
local M = {}

--- The preview buffer of each action's buffer.
---@type table<integer, integer>
local previews = {}

---@param client vim.lsp.Client
---@param source integer
---@param use fun(text: string?) It is given nil if the buffer is not an action.
local function render(client, source, use)
  local params = { textDocument = vim.lsp.util.make_text_document_params(source) }
  client:request('actionlint/preview', params, function(_, result)
    use(result and result.text)
  end, source)
end

local function fill(preview, text)
  if vim.api.nvim_buf_is_valid(preview) then
    vim.bo[preview].modifiable = true
    vim.api.nvim_buf_set_lines(preview, 0, -1, true, vim.split(text, '\n', { trimempty = true }))
    vim.bo[preview].modifiable = false
  end
end

local function open(client, source)
  local preview = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_name(preview, 'actionlint-preview://' .. vim.fn.fnamemodify(vim.fn.bufname(source), ':.'))
  vim.bo[preview].bufhidden = 'wipe'
  vim.bo[preview].filetype = 'actionlint-preview'
  local window = vim.api.nvim_open_win(preview, false, { split = 'right', style = 'minimal' })
  for _, option in ipairs({ 'wrap', 'linebreak', 'breakindent' }) do
    vim.wo[window][option] = true
  end
  -- Any buffer may be a config whose variables the action uses, so every change that a server hears of counts.
  vim.api.nvim_create_autocmd('LspNotify', {
    callback = function(event)
      if not vim.api.nvim_buf_is_valid(preview) or not vim.api.nvim_buf_is_loaded(source) then
        return true -- deletes this autocommand
      end
      local sender = vim.lsp.get_client_by_id(event.data.client_id)
      if sender and sender.name == client.name and vim.lsp.buf_is_attached(source, sender.id) then
        render(sender, source, function(text)
          fill(preview, text or 'No preview: the file is not an action')
        end)
      end
    end,
  })
  return preview
end

---@param client vim.lsp.Client
---@param source integer
function M.show(client, source)
  render(client, source, function(text)
    if not text then
      vim.notify('actionlint: this buffer is not a CleverAgents action', vim.log.levels.WARN)
      return
    end
    if not vim.api.nvim_buf_is_valid(previews[source] or -1) then
      previews[source] = open(client, source)
    end
    fill(previews[source], text)
  end)
end

return M
