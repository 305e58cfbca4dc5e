"""What every layer uses: diagnostics, names and graph searches. It knows no IR."""
