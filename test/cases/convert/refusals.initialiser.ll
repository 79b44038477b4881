@g = global i32 0
@tagged = global i64 or (i64 ptrtoint (i32* @g to i64), i64 1)
