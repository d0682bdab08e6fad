terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.0"
    }
  }
}

resource "aws_s3_bucket" "releases" {
  bucket = "acme-releases"
}

module "web" {
  source = "./web"

  # The server downloads a release when it boots.
  depends_on = [aws_s3_bucket.releases]
}
