// An error, a text plan and a log, each with its source and with a value that must never be kept.
import { VALUE } from './printed.js';

export const FOR_EACH_ERROR = {
  source: `resource "random_id" "subnet" {
  for_each    = toset(["east", "west"])
  byte_length = 2
}

resource "terraform_data" "route" {
  for_each = toset([for subnet in random_id.subnet : subnet.hex])
  input    = each.value
}
`,
  text: `╷
│ Error: Invalid for_each argument
│ 
│   on main.tf line 7, in resource "terraform_data" "route":
│    7:   for_each = toset([for subnet in random_id.subnet : subnet.hex])
│     ├────────────────
│     │ var.token is "${VALUE}"
│ 
│ The "for_each" set includes values derived from resource attributes that
│ cannot be determined until apply.
╵
`,
};

export const TEXT_PLAN = {
  source: `variable "image" {}

resource "terraform_data" "server" {
  count            = 1
  triggers_replace = var.image
}

resource "terraform_data" "record" {
  triggers_replace = terraform_data.server[0].id
}

data "local_file" "report" {
  filename = terraform_data.record.id
}
`,
  text: `Terraform will perform the following actions:

  # data.local_file.report will be read during apply
  # (config refers to values not yet known)
 <= data "local_file" "report" {
      + content  = (known after apply)
      + filename = (known after apply)
    }

  # terraform_data.record must be replaced
-/+ resource "terraform_data" "record" {
      ~ id               = "${VALUE}" -> (known after apply)
      ~ triggers_replace = "${VALUE}" -> (known after apply) # forces replacement
    }

  # terraform_data.server[0] must be replaced
-/+ resource "terraform_data" "server" {
      ~ id               = "${VALUE}" -> (known after apply)
      ~ triggers_replace = "old" -> "${VALUE}" # forces replacement
    }

Plan: 2 to add, 0 to change, 2 to destroy.
`,
};

export const SLOW_LOG = {
  source: `resource "time_sleep" "network" {}

resource "time_sleep" "database" {
  triggers = { network = time_sleep.network.id }
}

resource "time_sleep" "site" {
  triggers   = { network = time_sleep.network.id }
  depends_on = [time_sleep.database]
}
`,
  text: `time_sleep.network: Creating...
time_sleep.network: Creation complete after 1s [id=${VALUE}]
time_sleep.database: Creating...
time_sleep.database: Creation complete after 4s [id=${VALUE}]
time_sleep.site: Creating...
time_sleep.site: Creation complete after 3s [id=${VALUE}]

Apply complete! Resources: 3 added, 0 changed, 0 destroyed.

Outputs:

token = "${VALUE}"
`,
};

export const SAMPLES = { 'an error': FOR_EACH_ERROR, 'a text plan': TEXT_PLAN, 'a log': SLOW_LOG };
