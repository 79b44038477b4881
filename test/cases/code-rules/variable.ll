@tagged = global i32 0, section ".data", sanitize_memtag
