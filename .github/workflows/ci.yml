name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  every-check:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      # The budgets for flash and instructions are measured with this compiler.
      - run: rustup default 1.95
      - run: tests/run

  host:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup default 1.95
      - run: cargo check --locked --all-targets
      - run: cargo test --locked --test core --test host

  oldest-rust:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - run: rustup default 1.88
      - run: cargo check --locked --all-features --package castle --package castle-cli
      - run: cargo rustc --locked --release -- -D warnings
        working-directory: firmware/c
