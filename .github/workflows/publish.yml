# A tag such as v0.2.0 publishes the page on GitHub Pages, and a release with the command and a wheel for each system.
name: Publish

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  page:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    concurrency: pages
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - run: scripts/build-page page
      - name: Prove a puzzle with it
        run: CLAUSOKU_PAGE=page web/run-wasm.js unique fixtures/killer.rules.md
      - uses: actions/upload-pages-artifact@v3
        with: { path: page }
      - id: deployment
        uses: actions/deploy-pages@v4

  binary:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, system: linux-x86_64 }
          - { runner: ubuntu-22.04-arm, system: linux-aarch64 }
          - { runner: macos-latest, system: macos-aarch64 }
          # CaDiCaL is written for POSIX systems.
          - { runner: windows-latest, system: windows-x86_64, features: --no-default-features --features cli }
    runs-on: ${{ matrix.runner }}
    defaults:
      run: { shell: bash }
    env:
      NAME: clausoku-${{ matrix.system }}
      CLAUSOKU_REQUIRE_PAGE: "1"
    steps:
      - run: git config --global core.autocrlf false && git config --global core.symlinks true
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - run: cargo install --locked --path . --root installed ${{ matrix.features }}
      - run: installed/bin/clausoku unique fixtures/killer.rules.md
      - run: |
          mv installed/bin "$NAME"
          cp README.md CHANGELOG.md LICENSE-* "$NAME"
          tar -czf "$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: ${{ env.NAME }}.tar.gz

  wheel:
    strategy:
      matrix:
        runner: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest]
    runs-on: ${{ matrix.runner }}
    env:
      CLAUSOKU_REQUIRE_PAGE: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - uses: actions/setup-python@v5
        with: { python-version: "3.12" }
      - run: pip install maturin && maturin build --release --out wheels
      - run: pip install wheels/*.whl && clausoku unique fixtures/killer.rules.md
      - uses: actions/upload-artifact@v4
        with:
          name: clausoku-wheel-${{ matrix.runner }}
          path: wheels/*.whl

  release:
    if: github.ref_type == 'tag'
    needs: [binary, wheel]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { pattern: clausoku-*, merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes ./*.tar.gz ./*.whl
        env:
          GH_TOKEN: ${{ github.token }}
