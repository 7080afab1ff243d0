# Copy to .github/workflows/, and set the repository variable CONTRACT_LENS_REPOSITORY to the owner/name
# of a copy of contract-lens. Defects that the base branch already had do not fail a pull request.
name: Contract tests
on: pull_request

permissions:
  contents: read
  security-events: write

jobs:
  lens:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          path: service
          fetch-depth: 0 # the merge base must be there
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.CONTRACT_LENS_REPOSITORY }}
          path: contract-lens
      - name: Build
        run: make -C contract-lens -j4 deps all
      - name: Check
        run: contract-lens/build/contract-lens check service --since "origin/$GITHUB_BASE_REF" --format sarif > lens.sarif
      - name: Upload
        if: ${{ !cancelled() && hashFiles('lens.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v3
        with:
          sarif_file: lens.sarif
          checkout_path: service
          category: contract-lens
