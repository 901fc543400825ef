# Save as .github/workflows/compression.yml.
name: compression
on: pull_request
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: entrobench/entrobench/.github/actions/check@main # or your own copy of the repository
        with:
          data: testdata/
          plugins: ./mycoder
