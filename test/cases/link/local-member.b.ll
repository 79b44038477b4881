$c = comdat largest
@c = global i64 2, comdat
@t = global i32 9
