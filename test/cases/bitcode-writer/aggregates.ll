; Bitcode has no record for these expressions, so they are written as their values.
@part = global i16 extractvalue ({ i8, [2 x i16] } { i8 1, [2 x i16] [i16 2, i16 3] }, 1, 1)
@whole = global { i8, [2 x i16] } insertvalue ({ i8, [2 x i16] } undef, i16 9, 1, 0)
