"""Cards to and from CSV, XLSX and JSON."""
