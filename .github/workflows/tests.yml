name: Tests on Windows

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: windows-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: npm ci
      - run: npm run references
      - run: npm test
        env:
          # Otherwise the tests that need Linux's simulators and servers would fail, and not be skipped.
          CI: "false"
          LEAFLAB_CHROMIUM: C:\Program Files\Google\Chrome\Application\chrome.exe
