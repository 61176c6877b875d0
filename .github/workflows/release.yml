name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  tests:
    uses: ./.github/workflows/test.yml

  downloads:
    strategy:
      matrix:
        # The oldest Linux, as the files need a glibc as new as the one that they were built with.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup default 1.95
      - run: python .ci/dist.py --tag "$GITHUB_REF_NAME" archive python
      - name: Keep one source distribution
        if: matrix.os != 'ubuntu-22.04'
        run: rm "dist/gridwit-${GITHUB_REF_NAME#v}.tar.gz"
      - uses: actions/upload-artifact@v4
        with:
          name: downloads-${{ matrix.os }}
          path: dist

  playground:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup default 1.95
      - run: python3 .ci/dist.py --tag "$GITHUB_REF_NAME" playground
      - run: tar -czf "gridwit-${GITHUB_REF_NAME#v}-playground.tar.gz" -C dist playground
      - uses: actions/upload-artifact@v4
        with:
          name: downloads-playground
          path: gridwit-*.tar.gz
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/playground

  draft:
    needs: [tests, downloads, playground]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: downloads-*
          merge-multiple: true
      - run: sha256sum gridwit-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes gridwit-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  pages:
    needs: [draft]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
