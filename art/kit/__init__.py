"""What the art scripts share. See docs/art.md."""
