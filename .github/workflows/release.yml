# Pushing a tag such as v0.2.0 builds the command and the Python package for each system, attaches them to a draft
# release, and publishes the page. Started by hand on a branch, it only builds.
name: Release

on:
  push:
    tags: ["v[0-9]+.*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  command:
    strategy:
      fail-fast: false
      matrix:
        include: &systems
          # An old image, since the command needs a glibc at least as new as the one that it was built with.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: dtolnay/rust-toolchain@stable
      - name: Test what differs between systems
        run: cargo test --locked --release --target ${{ matrix.target }} --package lexact-cli --test systems
      - uses: taiki-e/upload-rust-binary-action@v1
        id: archive
        with:
          bin: lexact
          target: ${{ matrix.target }}
          locked: true
          include: LICENSE-APACHE,LICENSE-MIT,crates/lexact/data/LICENSE-SCOWL,README.md,docs,examples
          leading-dir: true
          # Only make the archive. The release job uploads all files together.
          dry-run: true
      - uses: actions/upload-artifact@v4
        with:
          name: dist-command-${{ matrix.target }}
          path: ${{ steps.archive.outputs.zip || steps.archive.outputs.tar }}
          if-no-files-found: error

  wheel:
    strategy:
      fail-fast: false
      matrix:
        include: *systems
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --locked --release --out dist
      - name: Install the wheel and run it
        run: |
          python -m pip install dist/*.whl
          python crates/lexact-python/tests/installed.py
          lexact check mastermind strategy.json --pegs 3
      - uses: actions/upload-artifact@v4
        with:
          name: dist-wheel-${{ matrix.target }}
          path: dist
          if-no-files-found: error

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: dist-sdist
          path: dist
          if-no-files-found: error

  crates:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: dtolnay/rust-toolchain@stable
      - run: scripts/try-install.sh
      - run: scripts/check-systems.sh --all

  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: wasm32-unknown-unknown
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: scripts/page-build.sh
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/page

  release:
    if: github.ref_type == 'tag'
    needs: [command, wheel, sdist, crates, page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - name: Check that the tag names the version
        run: test -f "dist/lexact-${GITHUB_REF_NAME#v}.tar.gz"
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  publish-page:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v4
        id: deploy
