name: entrobench check
description: Fail a change that makes a compressor larger, slower or hungrier. For Linux runners, after a checkout.
inputs:
  data:
    description: Files, folders or corpora, one to a line
  plugins:
    description: Plugin specs, one to a line
  config:
    description: A suite file, which can set every other rule
  build:
    description: The shell command that builds a library or a tool
  instructions:
    description: Whether to count instructions too
    default: "false"
  base-ref:
    description: The commit, branch or tag to check against. By default it is the parent of the commit that is checked out
outputs:
  results:
    description: The path of the results file
    value: ${{ steps.check.outputs.results }}
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version: ^1.26
        cache: false
    - id: check
      shell: bash
      # Inputs reach the script as variables, so that none is ever run as code.
      env:
        DATA: ${{ inputs.data }}
        PLUGINS: ${{ inputs.plugins }}
        CONFIG: ${{ inputs.config }}
        BUILD: ${{ inputs.build }}
        INSTRUCTIONS: ${{ inputs.instructions }}
        BASE_REF: ${{ inputs.base-ref }}
      run: bash "$GITHUB_ACTION_PATH/check.sh"
