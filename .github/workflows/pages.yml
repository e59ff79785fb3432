# Publishes the page. In the repository's settings, Pages must have GitHub Actions as its source.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      RUSTUP_TOOLCHAIN: 1.95.0
    steps:
      - uses: actions/checkout@v6
      - run: >
          rustup toolchain install --profile minimal --no-self-update "$RUSTUP_TOOLCHAIN"
          --target wasm32-unknown-unknown
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: web/build
      - name: Test the page in the image's Chrome
        run: cargo build --locked && CHROMIUM=$(command -v google-chrome) npm test --prefix web
      - uses: actions/upload-pages-artifact@v4
        with:
          path: web/dist

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
