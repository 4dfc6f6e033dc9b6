"""What any Beam job here needs: stages, runners and checkpoints."""
