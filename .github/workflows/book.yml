name: Test and publish the book

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:bookworm  # Ubuntu has Chromium only as a snap
    timeout-minutes: 60
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git ca-certificates
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory '*' && bash .ci/run
      - run: .venv/bin/python -m book._tools pdf
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  publish:
    if: github.event_name == 'push'
    needs: test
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
        uses: actions/deploy-pages@v5
