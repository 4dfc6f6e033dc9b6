"""The stages that add a user's own pairs to the rows of the inputs, as `generating` adds its rows."""
