variable "given" {
  default = null
}

data "null_data_source" "inside" {}
