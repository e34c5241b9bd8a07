"""The `nimlib` command: open the course in JupyterLab, or serve it to a room with Voilà."""
