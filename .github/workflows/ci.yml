name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the docs step reads the manual of release 1.0.0
          persist-credentials: false
      # The checks are written for Debian 12's compilers, formatter and libprotobuf. The container's
      # root does not own the checkout, so git must be told to trust it.
      - run: >
          docker run --rm --volume "$PWD:/profwire" --workdir /profwire
          --env GIT_CONFIG_COUNT=1 --env GIT_CONFIG_KEY_0=safe.directory --env GIT_CONFIG_VALUE_0=/profwire
          debian:12 .ci/run
