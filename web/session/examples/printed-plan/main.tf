variable "ca_bits" {
  type    = number
  default = 4096
}

resource "tls_private_key" "ca" {
  algorithm = "RSA"
  rsa_bits  = var.ca_bits
}

resource "tls_self_signed_cert" "ca" {
  private_key_pem       = tls_private_key.ca.private_key_pem
  is_ca_certificate     = true
  validity_period_hours = 87600
  allowed_uses          = ["cert_signing"]

  subject {
    common_name = "Internal CA"
  }
}

resource "tls_private_key" "api" {
  algorithm = "ED25519"
}

resource "tls_cert_request" "api" {
  private_key_pem = tls_private_key.api.private_key_pem
  dns_names       = ["api.example.com"]
}

resource "tls_locally_signed_cert" "api" {
  cert_request_pem      = tls_cert_request.api.cert_request_pem
  ca_private_key_pem    = tls_private_key.ca.private_key_pem
  ca_cert_pem           = tls_self_signed_cert.ca.cert_pem
  validity_period_hours = 2160
  allowed_uses          = ["server_auth"]
}

data "tls_certificate" "api" {
  content = tls_locally_signed_cert.api.cert_pem
}

resource "local_file" "chain" {
  filename = "chain.pem"
  content  = "${tls_locally_signed_cert.api.cert_pem}${tls_self_signed_cert.ca.cert_pem}"
}
