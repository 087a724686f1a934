"""Drawing with Matplotlib, on axes that the caller owns."""
