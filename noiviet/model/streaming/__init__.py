"""Read-Tag-Write over live streams: the engine, its writers, and the guard on what they write."""
