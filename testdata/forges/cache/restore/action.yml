name: A stand-in for actions/cache/restore
description: Copies a folder from $STAND_IN_CACHE.
inputs:
  key: {description: The name of the copy}
  path: {description: The folder}
outputs:
  cache-hit:
    description: Whether there was a copy
    value: ${{ steps.restore.outputs.hit }}
runs:
  using: composite
  steps:
    - id: restore
      shell: bash
      env:
        KEY: ${{ inputs.key }}
        FOLDER: ${{ inputs.path }}
      run: |
        if [[ -d $STAND_IN_CACHE/$KEY ]]; then
          cp -rT "$STAND_IN_CACHE/$KEY" "$FOLDER"
          echo hit=true >>"$GITHUB_OUTPUT"
        fi
