variable "release" {
  default = "planted-one"
}

resource "terraform_data" "settings" {
  input = {
    planted_key = var.release
    notes       = "a\n  # planted.heading will be created\nEOT\nError: planted ${var.release}\n\n+ planted_name = 1"
    policy      = jsonencode({ planted_member = var.release })
  }
}

resource "local_file" "page" {
  filename = "page.txt"
  content  = "planted-top\n${var.release}\nplanted.step: Creating..."
}

resource "null_resource" "worker" {
  for_each = toset(["a b", "c"])
  triggers = { planted_page = local_file.page.id, planted_same = "same" }

  lifecycle {
    create_before_destroy = true
  }
}

resource "terraform_data" "restart" {
  lifecycle {
    replace_triggered_by = [terraform_data.settings]
  }
}

resource "time_sleep" "database" {
  create_duration = "2s"
  triggers        = { release = var.release }
}

data "local_file" "page" {
  filename = local_file.page.filename
}

resource "terraform_data" "migrate" {
  triggers_replace = null_resource.worker["c"].id

  provisioner "local-exec" {
    command = "echo 'planted.step: Creating...'; echo; echo 'Error: planted'; echo; test ${var.release} = planted-one"
  }
}

output "notes" {
  value = "planted\nError: planted ${var.release}\n\nplanted.step: Creating...\n"
}
