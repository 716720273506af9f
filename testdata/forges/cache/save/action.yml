name: A stand-in for actions/cache/save
description: Copies a folder to $STAND_IN_CACHE.
inputs:
  key: {description: The name of the copy}
  path: {description: The folder}
runs:
  using: composite
  steps:
    - shell: bash
      env:
        KEY: ${{ inputs.key }}
        FOLDER: ${{ inputs.path }}
      run: cp -rT "$FOLDER" "$STAND_IN_CACHE/$KEY"
