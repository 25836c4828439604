"""Gets a second opinion from the model that the config names."""
