"""What a symbol, a number or a name means. Files, constructors and edits all ask here."""
