"""What people read: text, plots and PDF."""
