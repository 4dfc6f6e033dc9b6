"""Speech synthesis, recognition and simulated noise: what a recognizer makes of the spoken side."""
