"""The coach, exercises and progress."""
