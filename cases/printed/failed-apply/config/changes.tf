resource "terraform_data" "new" {}

moved {
  from = terraform_data.old
  to   = terraform_data.new
}

removed {
  from = terraform_data.kept

  lifecycle {
    destroy = false
  }
}

import {
  to = terraform_data.found
  id = "planted-import"
}

resource "terraform_data" "found" {}

resource "terraform_data" "copy" {
  count = 1
}

resource "terraform_data" "asked" {}

resource "terraform_data" "spoilt" {}

resource "terraform_data" "keyed" {
  for_each = toset([])
}
