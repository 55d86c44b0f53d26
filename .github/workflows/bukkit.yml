name: Paper and Spigot

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  compile:
    name: Compile for ${{ matrix.server }} ${{ matrix.version }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    strategy:
      fail-fast: false
      matrix:
        server: [paper, spigot]
        version: ["1.21.4", "1.21.5", "1.21.6", "1.21.7", "1.21.8", "1.21.9", "1.21.10", "1.21.11", "26.1.1", "26.1.2", "26.2"]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ startsWith(matrix.version, '1.') && '21' || '25' }}
      - run: python -m pip install .
      - run: python -m tools.compile_bukkit ${{ matrix.server }} ${{ matrix.version }}

  no-consent:
    if: vars.ACCEPT_MINECRAFT_EULA != 'true'
    runs-on: ubuntu-latest
    steps:
      - run: >-
          echo "::warning::Paper and Spigot did not run. If you accept https://aka.ms/MinecraftEULA,
          set the repository variable ACCEPT_MINECRAFT_EULA to true."

  scenarios:
    if: vars.ACCEPT_MINECRAFT_EULA == 'true'
    name: ${{ matrix.server }} ${{ matrix.version }}, sprint ${{ matrix.sprint }}
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        server: [paper, spigot]
        # The oldest, both sides of the second packet queue (1.21.9), and each later change of API or Java.
        version: ["1.21.4", "1.21.8", "1.21.10", "1.21.11", "26.1.2", "26.2"]
        sprint: [waits, all]
    env:
      LIGHTKEEPER_SERVER: ${{ matrix.server }}
      LIGHTKEEPER_VERSION: ${{ matrix.version }}
      LIGHTKEEPER_SPRINT: ${{ matrix.sprint }}
      LIGHTKEEPER_ACCEPT_EULA: ${{ vars.ACCEPT_MINECRAFT_EULA }}
      # PaperMC requires a contact in each request.
      LIGHTKEEPER_USER_AGENT: (${{ github.server_url }}/${{ github.repository }})
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ startsWith(matrix.version, '1.') && '21' || '25' }}
      - name: Install the wheel, and delete the sources so that the tests cannot import them
        run: |
          python -m pip wheel --no-deps --wheel-dir dist .
          python -m pip install "$(echo dist/*.whl)[dev]"
          rm -r lightkeeper lightkeeper_doubles lightkeeper.egg-info build
      - uses: actions/cache/restore@v4
        with:
          path: ~/.cache/lightkeeper
          key: ${{ matrix.server }}-${{ matrix.version }}-unresolved
          restore-keys: ${{ matrix.server }}-${{ matrix.version }}-
      - run: lightkeeper prepare
        working-directory: conformance
      # The lock file that was just written names the server's build, so a newer build is saved under a new key.
      - uses: actions/cache/save@v4
        with:
          path: ~/.cache/lightkeeper
          key: ${{ matrix.server }}-${{ matrix.version }}-${{ hashFiles('conformance/lightkeeper.lock') }}
      - name: Run the scenarios, the example and the plugins that must not start
        run: >-
          lightkeeper test --keep-going --output report.xml
          conformance docs/examples/bukkit-shop tests/provision/bukkit/test_real_server.py
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: ${{ matrix.server }}-${{ matrix.version }}-${{ matrix.sprint }}
          include-hidden-files: true
          path: |
            report.xml
            **/.lightkeeper/reports
            **/.lightkeeper/servers/*/console.log
