@elsewhere = external global i32
@here = global i32 0
@to_declaration = alias i32, ptr @elsewhere
@to_nothing = alias i32, ptr null
@replaceable = weak alias i32, ptr @here
@to_replaceable = alias i32, ptr @replaceable
@ping = alias i32, ptr @pong
@pong = alias i32, ptr @ping
