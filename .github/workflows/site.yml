name: Check and publish

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]
  schedule:
    - cron: "17 5 * * 1" # weekly, with the newest dependencies; never published
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
      pages: read
    env:
      PUBLISH: ${{ github.ref == 'refs/heads/main' && github.event_name != 'schedule' }}
    outputs:
      pages: ${{ steps.pages.outcome }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # the install test clones this checkout
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v3
      - name: Lift the pin on dependencies
        if: github.event_name == 'schedule'
        run: echo "UV_EXCLUDE_NEWER=$(date -u +%FT%TZ)" >> "$GITHUB_ENV"
      - name: Find the site's address
        id: pages
        if: env.PUBLISH == 'true'
        continue-on-error: true # with Pages off, the checks still run, and `publish` explains
        uses: actions/configure-pages@v6
      - run: bash .ci/run
        env:
          SITE_URL: ${{ vars.SITE_URL || steps.pages.outputs.base_url }}
          REPO_URL: ${{ github.server_url }}/${{ github.repository }}
      - if: steps.pages.outcome == 'success'
        uses: actions/upload-pages-artifact@v5
        with:
          path: site

  publish:
    needs: check
    if: github.ref == 'refs/heads/main' && github.event_name != 'schedule'
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - name: Pages must be switched on
        if: needs.check.outputs.pages != 'success'
        run: |
          echo "::error::The checks passed, but GitHub Pages is off. Under Settings > Pages, set Source to GitHub Actions, then re-run all jobs."
          exit 1
      - id: deploy
        uses: actions/deploy-pages@v5

  other-systems:
    continue-on-error: true # these never block publishing
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: ${{ matrix.os == 'windows-latest' && 'powershell' || 'bash' }} # PowerShell 5.1
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python -m pip install -qU --target .uv uv
      - run: .uv/bin/uv run mkdocs build
      - run: .uv/bin/uv run pytest --ignore=tests/browser
