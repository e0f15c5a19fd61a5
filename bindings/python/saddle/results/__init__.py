"""What the commands give: the keys of their JSON, as typed attributes."""
