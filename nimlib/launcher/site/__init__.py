"""The course as plain files: pages from nbconvert, with their activities running on Pyodide."""
