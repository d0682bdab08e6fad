output "name" {
  value = "fixed"
}
