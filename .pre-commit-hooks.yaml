- id: unknot
  name: unknot
  description: Find Terraform dependency cycles in every root module
  entry: unknot check . --all-roots
  language: node
  files: \.(tf|tofu|tfvars|hcl)(\.json)?$
  pass_filenames: false
