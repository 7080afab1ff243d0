- id: contract-lens
  name: contract-lens
  description: Judge the staged change to the contract tests. Needs contract-lens on PATH.
  entry: contract-lens check --staged
  language: system
  pass_filenames: false
  always_run: true
