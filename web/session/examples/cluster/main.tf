variable "role_arn" {
  type = string
}

variable "subnet_ids" {
  type = list(string)
}

resource "aws_eks_cluster" "shop" {
  name     = "shop"
  role_arn = var.role_arn

  vpc_config {
    subnet_ids = var.subnet_ids
  }

  tags = {
    Namespace = kubernetes_namespace_v1.web.id
  }
}

provider "kubernetes" {
  host  = aws_eks_cluster.shop.endpoint
  token = data.aws_eks_cluster_auth.shop.token
}

data "aws_eks_cluster_auth" "shop" {
  name = aws_eks_cluster.shop.name
}

resource "kubernetes_namespace_v1" "web" {
  metadata {
    generate_name = "web-"
  }
}
