terraform {
  required_version = ">= 1.3"

  required_providers {
    # Keys.
    tls = {
      source  = "hashicorp/tls"
      version = ">= 4"
    }
    random = {
      source = "hashicorp/random"
    }
  }

  backend "local" {
    path = "states/net.tfstate"
  }
}
