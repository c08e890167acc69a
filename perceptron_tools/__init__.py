"""The `perceptron` program: commands, readers, evaluation, exact separability and pictures."""
