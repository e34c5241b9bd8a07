"""The ways of answering an exercise on screen."""
