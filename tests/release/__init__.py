"""What version 1.0 (commit a78ca3a) promised. The JSON files were recorded from that commit."""
