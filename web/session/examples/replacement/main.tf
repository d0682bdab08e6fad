resource "random_password" "database" {
  length = 32
}

resource "aws_db_instance" "orders" {
  engine         = "postgres"
  instance_class = "db.t4g.small"
  username       = "orders"
  password       = random_password.database.result

  lifecycle {
    prevent_destroy = true
    ignore_changes  = [password]
  }
}

resource "aws_ssm_parameter" "password" {
  name  = "/orders/password"
  type  = "SecureString"
  value = random_password.database.result
}

resource "terraform_data" "restart" {
  triggers_replace = random_password.database.result

  lifecycle {
    create_before_destroy = true
  }
}

data "http" "health" {
  url        = "https://orders.example.com/health"
  depends_on = [terraform_data.restart]
}
