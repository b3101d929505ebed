name: seamlint
description: Fails on a site that no register sanctions, and on a register entry whose site is gone.
branding:
  icon: check-square
  color: gray-dark

inputs:
  paths:
    description: Files or folders to judge, one a line. The default is the whole root.
  working-directory:
    description: Where to run. `paths`, `reports` and `sarif-file` are relative to it.
    default: .
  rules:
    description: Run exactly these rules, separated by commas, spaces or lines.
  reports:
    description: Other linters' SARIF files to judge against the registers, one a line.
  sarif-file:
    description: Also write the findings to this file as SARIF.
  binary:
    description: An existing seamlint to run, as a name on PATH or a path from the workspace.

outputs:
  exit-code:
    description: 0 equal, 1 drift, 2 could not judge.
    value: ${{ steps.lint.outputs.exit-code || '2' }}
  files:
    description: Files in a rule's scope.
    value: ${{ steps.lint.outputs.files }}
  skipped:
    description: Files and folders skipped.
    value: ${{ steps.lint.outputs.skipped }}
  new:
    description: Sites without an entry.
    value: ${{ steps.lint.outputs.new }}
  stale:
    description: Entries whose site is gone.
    value: ${{ steps.lint.outputs.stale }}
  moved:
    description: Entries whose site moved.
    value: ${{ steps.lint.outputs.moved }}
  changed:
    description: Entries whose site has other code.
    value: ${{ steps.lint.outputs.changed }}
  unscanned:
    description: Entries whose file is now excluded or skipped.
    value: ${{ steps.lint.outputs.unscanned }}
  expired:
    description: Entries past their date.
    value: ${{ steps.lint.outputs.expired }}
  invalid:
    description: Entries with a weak reason, or for a site that may not be sanctioned.
    value: ${{ steps.lint.outputs.invalid }}
  unjudged:
    description: Entries whose file could not be read or parsed.
    value: ${{ steps.lint.outputs.unjudged }}
  sanctioned:
    description: Sites that agree with their entry.
    value: ${{ steps.lint.outputs.sanctioned }}

runs:
  using: composite
  steps:
    - name: Download seamlint
      id: download
      if: inputs.binary == ''
      shell: bash
      env:
        # In a composite action these two are set only here, not inside `run`.
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/packaging/action/install.sh" download

    - name: Restore an earlier build
      id: restore
      if: steps.download.outputs.build-key != ''
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        key: ${{ steps.download.outputs.build-key }}
        path: ${{ steps.download.outputs.build-folder }}

    - name: Build seamlint
      id: build
      if: steps.download.outputs.build-key != ''
      shell: bash
      env:
        BUILD_FOLDER: ${{ steps.download.outputs.build-folder }}
      run: bash "$GITHUB_ACTION_PATH/packaging/action/install.sh" build

    # Plain actions/cache saves only after a green job, so a project with drift would build on every run.
    - name: Save the build
      if: steps.download.outputs.build-key != '' && steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        key: ${{ steps.download.outputs.build-key }}
        path: ${{ steps.download.outputs.build-folder }}

    - name: Run seamlint
      id: lint
      shell: bash
      env:
        INPUT_BINARY: ${{ inputs.binary || steps.download.outputs.binary || steps.build.outputs.binary }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_RULES: ${{ inputs.rules }}
        INPUT_REPORTS: ${{ inputs.reports }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        PULL_REQUEST_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        PULL_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
      run: bash "$GITHUB_ACTION_PATH/packaging/action/lint.sh"
