"""The built-in deck: data files in a folder for each language, and the code that loads them."""
