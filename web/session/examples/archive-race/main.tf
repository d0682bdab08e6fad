resource "terraform_data" "install" {
  triggers_replace = var.release

  provisioner "local-exec" {
    command     = "npm ci --omit=dev"
    working_dir = "${path.module}/app"
  }
}

data "archive_file" "app" {
  type        = "zip"
  source_dir  = "${path.module}/app"
  output_path = "${path.module}/app.zip"
}

resource "aws_lambda_function" "resize" {
  function_name    = "resize"
  role             = var.role_arn
  runtime          = "nodejs22.x"
  handler          = "index.handler"
  filename         = data.archive_file.app.output_path
  source_code_hash = data.archive_file.app.output_base64sha256

  # This orders the function, but not the archive.
  depends_on = [terraform_data.install]
}

variable "release" {
  default = "1.4.0"
}

variable "role_arn" {
  type = string
}
