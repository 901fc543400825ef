# Save as .github/workflows/compression.yml, in a repository whose go.mod has
# entrobench as a tool: go get -tool github.com/entrobench/entrobench/cmd/entrobench
name: compression
on: pull_request
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2 # the merge commit and its parents
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: >-
          go tool entrobench check testdata/ --base-ref HEAD^1 -p ./mycoder
          -o check.txt --export markdown="$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: check
          path: check.txt
