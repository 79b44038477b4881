@inexact = global float 0.1
@whole = global double 1
@unterminated = global [3 x i8] c"hi"
@escaped = global [6 x i8] c"hi\0A"
@short = global [2 x i8] [i8 1]
@nowhere = global ptr 0
