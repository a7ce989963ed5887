# Tests and builds yose for each system. A tag such as v0.1.0 also drafts a release with the binaries.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl, test: true }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, test: true }
          - { os: macos-latest, target: aarch64-apple-darwin, test: true }
          - { os: macos-latest, target: x86_64-apple-darwin, test: false }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, test: true }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      # So that the Windows binary needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
    steps:
      - uses: actions/checkout@v7
      - run: rustup update --no-self-update stable && rustup default stable && rustup target add "$TARGET"
      # The cryptography behind HTTPS has some C in it.
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y musl-tools
      - if: matrix.test
        run: cargo test --locked --target "$TARGET"
      - run: cargo build --locked --release --target "$TARGET"
      - name: Check that the binary needs no shared library
        if: runner.os == 'Linux'
        run: file "target/$TARGET/release/yose" | grep -E 'static-pie linked|statically linked'
      - name: Pack
        run: |
          name=yose-$TARGET
          mkdir "$name" dist
          mkdir "$name/data"
          cp -r README*.md protocol.md docs LICENSE-* "$name"
          cp -r data/examples data/games data/puzzles "$name/data"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/yose.exe" "$name"
            7z a "dist/$name.zip" "$name"
          else
            cp "target/$TARGET/release/yose" "$name"
            "$name/yose" manual "$name/man"
            tar czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" ./yose-*
        env:
          GH_TOKEN: ${{ github.token }}
