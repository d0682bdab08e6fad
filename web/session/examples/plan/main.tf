# This change replaces the target group, and removes a listener
# that was create_before_destroy. The source has no cycle.

variable "password" {
  type      = string
  sensitive = true
}

resource "terraform_data" "target_group" {
  triggers_replace = "https"
  input            = var.password
}

resource "terraform_data" "service" {
  triggers_replace = terraform_data.target_group.id
}

locals {
  endpoint = "https://${terraform_data.service.id}.example.test"
}

resource "terraform_data" "health_check" {
  input = local.endpoint
}
