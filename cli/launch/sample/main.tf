# The build checks this configuration, so that the code cache holds what an ordinary check runs.
terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 6.0" }
  }
}

provider "aws" {
  region = var.region
}

variable "region" {
  type    = string
  default = "eu-west-1"
}

module "network" {
  source = "./network"
  zones  = yamldecode("zones: [a, b]").zones
}

data "aws_subnet" "first" {
  id = module.network.subnet_ids[0]
}

resource "aws_security_group" "api" {
  name   = "api"
  vpc_id = data.aws_subnet.first.vpc_id

  ingress {
    from_port       = 443
    to_port         = 443
    protocol        = "tcp"
    security_groups = [aws_security_group.db.id]
  }
}

resource "aws_security_group" "db" {
  name   = "db"
  vpc_id = data.aws_subnet.first.vpc_id

  ingress {
    from_port       = 5432
    to_port         = 5432
    protocol        = "tcp"
    security_groups = [aws_security_group.api.id]
  }
}

resource "aws_internet_gateway" "main" {
  vpc_id = data.aws_subnet.first.vpc_id
}

resource "aws_nat_gateway" "main" {
  subnet_id = data.aws_subnet.first.id
}
