# Save as .github/workflows/sweep.yml, in a repository whose go.mod has entrobench as a tool.
name: sweep
on: workflow_dispatch
permissions:
  contents: read
jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: go tool entrobench run -c sweep.yaml --shard ${{ matrix.shard }}/4 -o part${{ matrix.shard }}.txt
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: part${{ matrix.shard }}
          path: part${{ matrix.shard }}.txt
  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/download-artifact@v5
        with:
          path: parts
          merge-multiple: true
      - run: go tool entrobench merge parts -o sweep.txt --export html=sweep.html
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: sweep
          path: sweep.*
