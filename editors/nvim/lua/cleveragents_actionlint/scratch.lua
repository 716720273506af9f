-- The buffers of the preview and the review, which belong to no file.
local M = {}

--- Returns a new buffer that goes when it is hidden. It replaces one with that title, such as a restored session's.
---@param title string
---@return integer
function M.create(title)
  if vim.fn.bufexists(title) == 1 then
    vim.api.nvim_buf_delete(vim.fn.bufadd(title), {})
  end
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_name(buffer, title)
  vim.bo[buffer].bufhidden = 'wipe'
  return buffer
end

return M
