name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - uses: Swatinem/rust-cache@v2
        # One test makes a network namespace, which Ubuntu otherwise forbids.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0 && .ci/run
        env:
          CARGO_TARGET_DIR: ${{ github.workspace }}/target
          WINZE_CHROMIUM: /usr/bin/google-chrome

  # A failure here is reported, and does not block the site or a release.
  test-other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - uses: Swatinem/rust-cache@v2
      - run: scripts/test

  package:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program needs the glibc that it was built with, or a later one. This image has 2.35.
          - { os: ubuntu-24.04, container: "buildpack-deps:jammy" }
          - { os: windows-2025 }
          - { os: macos-15 }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - run: scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: package-${{ matrix.os }}
          path: target/package/*

  release:
    # The packages that were built are published, even if another system's failed.
    if: ${{ !cancelled() && needs.package.result != 'skipped' }}
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: package-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes winze-*
        env:
          GH_TOKEN: ${{ github.token }}

  site:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: scripts/web --build
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/web
      - id: publish
        uses: actions/deploy-pages@v4
