name: SQL Server

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    name: SQL Server ${{ matrix.version }}, level ${{ matrix.level }}
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        # 2016 has no Linux image, and that of 2017 is reported to crash on the runners' kernel.
        # Level 130 stands in for both: https://github.com/tediousjs/node-mssql/pull/1730
        include:
          - {version: "2019", level: "130"}
          - {version: "2019", level: "150"}
          - {version: "2022", level: "160"}
          - {version: "2025", level: "170"}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
          cache: maven
      - name: Run the tests against a container
        env:
          STARSMITH_TEST_IMAGE: mcr.microsoft.com/mssql/server:${{ matrix.version }}-latest
          STARSMITH_TEST_LEVEL: ${{ matrix.level }}
        run: mvn --batch-mode verify
