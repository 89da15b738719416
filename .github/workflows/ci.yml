# Runs every check, which builds the archives. A tag such as v0.1.0 also makes a draft release of them.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container:
      image: rust:1.95-bookworm
      # The game servers run in network namespaces of their own.
      options: --cap-add SYS_ADMIN --cap-add NET_ADMIN --security-opt apparmor=unconfined
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # cargo cannot install from a shallow repository
      - run: git config --global --add safe.directory '*'
      - run: rustup component add clippy rustfmt
      - run: .ci/run
      - uses: actions/upload-artifact@v7
        with:
          name: archives
          path: dist/

  release:
    if: github.ref_type == 'tag'
    needs: check
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: archives
      # The pattern matches nothing, and this fails, when the tag is not the version in Cargo.toml.
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes "a3dnav-${GITHUB_REF_NAME#v}"-*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
