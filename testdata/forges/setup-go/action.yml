name: A stand-in for actions/setup-go
description: Puts $STAND_IN_GO first on the PATH.
inputs:
  go-version: {description: It is only printed}
  cache: {description: It is not used}
runs:
  using: composite
  steps:
    - shell: bash
      env:
        VERSION: ${{ inputs.go-version }}
      run: |
        echo "Installed Go $VERSION"
        echo "$STAND_IN_GO" >>"$GITHUB_PATH"
