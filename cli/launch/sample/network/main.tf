variable "zones" {
  type = list(string)
}

variable "enabled" {
  default = true
}

locals {
  tags = merge({ tier = "network" }, { for index, zone in var.zones : "zone/${zone}" => index if zone != "" })
}

resource "aws_vpc" "main" {
  count      = var.enabled ? 1 : 0
  cidr_block = "10.0.0.0/16"
  tags       = local.tags
}

resource "aws_subnet" "each" {
  count      = length(var.zones)
  vpc_id     = try(aws_vpc.main[0].id, null)
  cidr_block = "10.0.${count.index}.0/24"
  depends_on = [aws_vpc.main]
}

output "subnet_ids" {
  value = aws_subnet.each[*].id
}
