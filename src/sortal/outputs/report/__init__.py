"""Pages of one HTML file each, which open from disk and make no request."""
