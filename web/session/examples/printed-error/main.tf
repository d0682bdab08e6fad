resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "private" {
  for_each = {
    a = "10.0.1.0/24"
    b = "10.0.2.0/24"
  }

  vpc_id     = aws_vpc.main.id
  cidr_block = each.value
}

resource "aws_route_table" "private" {
  vpc_id = aws_vpc.main.id
}

locals {
  subnet_ids = toset([for subnet in aws_subnet.private : subnet.id])
}

resource "aws_route_table_association" "private" {
  for_each = local.subnet_ids

  subnet_id      = each.value
  route_table_id = aws_route_table.private.id
}
