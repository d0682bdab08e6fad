name: Unknot
description: Find Terraform dependency cycles, and what defers reads or breaks a first apply
inputs:
  path:
    description: The folder whose root modules are checked
    default: .
  since:
    description: Foretell the plan, and report only what is new, since the branch left this git revision, which must have been fetched
    default: ''
  fail-on:
    description: 'The least that fails the step: cycle, error, warning or never. By default, as unknot.config.json says, or else error'
    default: ''
  get:
    description: Set to true to download missing modules with the terraform or tofu on the PATH
    default: 'false'
  sarif-file:
    description: Where to write SARIF as well
    default: ''
  markdown-file:
    description: Where to write the Markdown as well, for a comment on the pull request
    default: ''
runs:
  using: composite
  steps:
    - name: Build Unknot
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --no-audit --no-fund
    - name: Check
      shell: bash
      env:
        CHECKED: ${{ inputs.path }}
        SINCE: ${{ inputs.since }}
        FAIL_ON: ${{ inputs.fail-on }}
        GET: ${{ inputs.get }}
        MARKDOWN_FILE: ${{ inputs.markdown-file }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        check=(node "$GITHUB_ACTION_PATH/dist/node/unknot.cjs" check "$CHECKED" --all-roots)
        if [ -n "$SINCE" ]; then check+=(--since "$SINCE"); fi
        if [ "$GET" = true ]; then check+=(--get); fi
        if [ -n "$SARIF_FILE" ]; then "${check[@]}" --fail-on never --format sarif > "$SARIF_FILE"; fi
        "${check[@]}" --fail-on never --format markdown | tee "${MARKDOWN_FILE:-/dev/null}" >> "$GITHUB_STEP_SUMMARY"
        if [ -n "$FAIL_ON" ]; then check+=(--fail-on "$FAIL_ON"); fi
        "${check[@]}"
