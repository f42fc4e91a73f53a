name: Installers

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  ffmpeg:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - name: Fetch FFmpeg's source and a compiler for Windows
        run: |
          sudo sed -i 's/^Types: deb$/Types: deb deb-src/' /etc/apt/sources.list.d/ubuntu.sources
          sudo apt-get update
          sudo apt-get install -y gcc-mingw-w64-x86-64-win32 nasm
          apt-get source --download-only ffmpeg
      - run: scripts/build-ffmpeg.sh ffmpeg_*.orig.tar.xz
      - uses: actions/upload-artifact@v4
        with:
          name: ffmpeg
          path: release/ffmpeg

  build:
    needs: ffmpeg
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, app: release/linux-unpacked/leaflab-desktop, display: xvfb-run }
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
      - if: runner.os == 'Windows'
        uses: actions/download-artifact@v5
        with:
          name: ffmpeg
          path: release/ffmpeg

      # Playwright attaches through the inspector, so the smoke build differs from the real one in that fuse alone.
      - run: npm run installer -- --dir -c.electronFuses.enableNodeCliInspectArguments=true
      - run: ${{ matrix.display }} npx playwright test desktop
        env:
          LEAFLAB_APP: ${{ matrix.app }}

      - run: npm run installer
      - if: runner.os == 'Windows'
        name: Install, run the sorter as a service, and uninstall
        shell: pwsh
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          Start-Process (Get-Item release/LeafLab-*.exe).FullName /S -Wait
          $env:Path = [Environment]::GetEnvironmentVariable('Path', 'Machine')
          netsh advfirewall firewall show rule name=LeafLab verbose
          leaflab capture -w C:\lab -p Cameras --camera uvc:test
          $demo = leaflab demo -w C:\lab --json | ConvertFrom-Json
          $service = leaflab service install --models $demo.out --frames simulated --json | ConvertFrom-Json
          Start-Sleep 30
          Start-Process "$env:ProgramFiles\LeafLab\Uninstall LeafLab.exe" /S -Wait
          if (-not (Select-String 'pieces, \d+ shots' $service.log)) { throw (Get-Content -Raw $service.log) }
      - uses: actions/upload-artifact@v4
        with:
          name: LeafLab-${{ runner.os }}
          path: release/LeafLab-*
          if-no-files-found: error
