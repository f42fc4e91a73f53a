name: Installers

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
          - { os: ubuntu-22.04, app: release/linux-unpacked/leaflab, display: xvfb-run }
          - { os: windows-latest, app: release/win-unpacked/LeafLab.exe }
          - { os: macos-latest, app: release/mac-arm64/LeafLab.app/Contents/MacOS/LeafLab }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm ci

      - if: runner.os == 'Windows'
        uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          install: mingw-w64-ucrt-x86_64-aravis
      - if: runner.os == 'Windows'
        shell: msys2 {0}
        run: scripts/collect-aravis.sh

      # Playwright attaches through the inspector, so the smoke build differs from the real one in that fuse alone.
      - run: npm run installer -- --dir -c.electronFuses.enableNodeCliInspectArguments=true
      - run: ${{ matrix.display }} npx playwright test desktop
        env:
          LEAFLAB_APP: ${{ matrix.app }}

      - run: npm run installer
      - uses: actions/upload-artifact@v4
        with:
          name: LeafLab-${{ runner.os }}
          path: release/LeafLab-*
          if-no-files-found: error
