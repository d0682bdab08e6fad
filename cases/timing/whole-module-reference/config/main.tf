resource "null_resource" "base" {}

locals {
  base_id = null_resource.base.id
  whole   = module.waits
}

module "waits" {
  source     = "./fixed"
  depends_on = [null_resource.base]
}

module "counted" {
  source     = "./fixed"
  count      = 1
  depends_on = [null_resource.base]
}

module "keyed" {
  source     = "./fixed"
  for_each   = toset(["a"])
  depends_on = [null_resource.base]
}

module "empty" {
  source     = "./fixed"
  count      = 0
  depends_on = [null_resource.base]
}

module "free" {
  source = "./fixed"
}

module "upstream" {
  source     = "./fixed"
  depends_on = [local.base_id]
}

module "follower" {
  source   = "./fixed"
  for_each = module.keyed
}

module "for_each_whole" {
  source   = "./lookup"
  for_each = module.keyed
}

module "count_whole" {
  source = "./lookup"
  count  = length(module.counted)
}

module "count_output" {
  source = "./lookup"
  count  = length(module.waits.name) > 0 ? 1 : 0
}

module "argument_whole" {
  source = "./lookup"
  given  = module.waits
}

data "null_data_source" "whole" {
  inputs = { k = jsonencode(module.waits) }
}

data "null_data_source" "output" {
  inputs = { k = jsonencode(module.waits.name) }
}

data "null_data_source" "bracket" {
  inputs = { k = jsonencode(module.waits["name"]) }
}

data "null_data_source" "through_local" {
  inputs = { k = jsonencode(local.whole) }
}

data "null_data_source" "instance" {
  inputs = { k = jsonencode(module.counted[0]) }
}

data "null_data_source" "instance_output" {
  inputs = { k = jsonencode(module.counted[0].name) }
}

data "null_data_source" "splat" {
  inputs = { k = jsonencode(module.counted[*].name) }
}

data "null_data_source" "computed_key" {
  inputs = { k = jsonencode(module.keyed[lower("A")].name) }
}

data "null_data_source" "no_instances" {
  inputs = { k = jsonencode(module.empty) }
}

data "null_data_source" "no_depends_on" {
  inputs = { k = jsonencode(module.free) }
}

data "null_data_source" "upstream" {
  inputs = { k = jsonencode(module.upstream) }
}

data "null_data_source" "follower" {
  inputs = { k = jsonencode(module.follower) }
}

data "null_data_source" "counted" {
  count = length(module.counted)
}
