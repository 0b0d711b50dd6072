"""Pages, whose words have positions and no order: PDFs and scans."""
