# Copy to .github/workflows/. It expects contract-lens in the repository's tool manifest, and its package on a
# feed that nuget.config names: see docs/install.md. What the base branch already had does not fail a pull request.
name: Contract tests
on: pull_request

permissions:
  contents: read
  security-events: write # for the upload
  actions: read # for the upload, in a private repository

jobs:
  review:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the merge base must be there
      - uses: actions/setup-dotnet@v5
        with:
          dotnet-version: 10.0.x
      - run: dotnet tool restore
      - name: Review
        run: dotnet contract-lens check --since "origin/$GITHUB_BASE_REF" --format markdown >> "$GITHUB_STEP_SUMMARY"

      # Delete these two steps where code scanning is not enabled.
      - name: Write SARIF
        id: sarif
        if: ${{ !cancelled() }}
        # Only status 2 means that there is no report; the step above gives the verdict.
        run: dotnet contract-lens check --since "origin/$GITHUB_BASE_REF" --format sarif > lens.sarif || test $? != 2
      - name: Upload SARIF
        if: ${{ !cancelled() && steps.sarif.outcome == 'success' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: lens.sarif
          category: contract-lens
