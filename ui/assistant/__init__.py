"""The assistant door, over the Model Context Protocol."""
