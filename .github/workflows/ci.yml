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
          persist-credentials: false
      # The checks are written for Debian 12's compilers, formatter and libprotobuf. The container's
      # root does not own the checkout, so git must be told to trust it.
      - run: >
          docker run --rm --volume "$PWD:/profwire" --workdir /profwire
          debian:12 sh -c 'printf "[safe]\n directory = *\n" >~/.gitconfig && exec .ci/run'
