name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: rustup toolchain install --profile default --target wasm32-unknown-unknown ${{ env.RUSTUP_TOOLCHAIN }}
      - name: Every check, with the reference tools and the browser
        if: runner.os == 'Linux'
        run: .ci/run && cargo xtask lint rustdoc
      - name: The tests that need no other tool
        if: runner.os != 'Linux'
        run: cargo test --workspace --locked

  archive:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: rustup toolchain install --profile minimal --target wasm32-unknown-unknown ${{ env.RUSTUP_TOOLCHAIN }}
      - run: cargo xtask dist
      - uses: actions/upload-artifact@v7
        with:
          name: archive-${{ matrix.os }}
          if-no-files-found: error
          path: |
            target/dist/*.tar.gz
            target/dist/*.zip
            target/dist/*.whl
            target/dist/*.tgz

  release:
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: archive-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes asmlab-*
        env:
          GH_TOKEN: ${{ github.token }}

  site:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: rustup toolchain install --profile minimal --target wasm32-unknown-unknown ${{ env.RUSTUP_TOOLCHAIN }}
      - run: cargo xtask install
      - run: asmlab book build docs --output site
      - run: asmlab playground --export site/playground
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
