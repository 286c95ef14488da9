"""Files as such: where they live, their encodings, safe writes, and what can go wrong."""
