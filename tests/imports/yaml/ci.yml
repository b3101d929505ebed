on: issues
permissions: {}
jobs:
  greet:
    runs-on: ubuntu-latest
    steps:
      - run: echo 🙂 ${{ github.event.issue.title }}
