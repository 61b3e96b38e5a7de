name: Check and publish

on:
  pull_request:
  push:
    branches: [main]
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
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the install test clones this checkout
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - name: Lift the pin on dependencies
        if: github.event_name == 'schedule'
        run: echo "UV_EXCLUDE_NEWER=$(date -u +%FT%TZ)" >> "$GITHUB_ENV"
      - name: Find the site's address
        id: pages
        if: env.PUBLISH == 'true'
        uses: actions/configure-pages@v5
      - run: bash .ci/run
        env:
          SITE_URL: ${{ vars.SITE_URL || steps.pages.outputs.base_url }}
      - if: env.PUBLISH == 'true'
        uses: actions/upload-pages-artifact@v4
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
      - id: deploy
        uses: actions/deploy-pages@v4
