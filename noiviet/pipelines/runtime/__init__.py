"""What any Beam job here needs: stages, runners, worker processes and checkpoints."""
