"""The stages that add rows from templates to those of the inputs: `drawing`, `choosing` and `mixing`."""
